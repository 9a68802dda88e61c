"""A report that Dabhand made brings its trails when it is read as a source."""

import io

import docx
import pytest

from tests.harness.ledger import files_beneath, printed, trail, trails
from tests.harness.office_files import saved

FIELDS = [{"name": name, "type": "number"} for name in ("tickets", "rate", "backlog", "target")]
MAKE = """
import docx, openpyxl
a, b = figures.get('f1'), figures.get('f2')
lines = [f'Target: {a * 1}', f'Tickets: {a + b}', f'Rate: {b / a:.1%}', 'Backlog: 4321']
document = docx.Document()
for line in lines:
    document.add_paragraph(line)
document.save('month.docx')
book = openpyxl.Workbook()
for row in [['Week', 'Tickets'], ['First', str(a)], ['Second', str(b)], ['Both', '=SUM(B2:B3)']]:
    book.active.append(row)
book.save('month.xlsx')
open('month.csv', 'w').write(f'Week,Tickets,Backlog\\nFirst,{a},4321\\nSecond,{b},1234')
"""


@pytest.fixture(scope="module")
def chat(_plain_server):
    """A later conversation, with what an earlier one handed over. A person changed the target."""
    weeks = {"w1.txt": b"Tickets: 1200", "w2.txt": b"Tickets: 300"}
    first = _plain_server.conversation().upload(weeks)
    first.tool("extract", files=["."], fields=FIELDS[:1])
    printed(first, MAKE)
    files = {}
    for name in ("month.docx", "month.xlsx", "month.csv"):
        id = first.tool("hand_over", path=name)["file"]["id"]
        files[name] = _plain_server.http.get(f"/deliveries/{id}").content
    edited = docx.Document(io.BytesIO(files["month.docx"]))
    edited.paragraphs[0].text = "Target: 1,500"
    return _plain_server.conversation().upload({**files, "month.docx": saved(edited.save)})


def test_a_value_that_still_stands_leads_on_to_the_first_sources(chat):
    row = chat.tool("extract", files=["month.docx"], fields=FIELDS)["rows"][0]["values"]
    ids = {name: text.split()[1] for name, text in row.items()}
    assert trail(chat, ids["tickets"])["file"] == "month.docx"
    assert {name: files_beneath(chat, id) for name, id in ids.items()} == {
        "tickets": {"w1.txt", "w2.txt"},
        "rate": {"w1.txt", "w2.txt"},
        "target": {"month.docx"},
        "backlog": {"month.docx"},
    }
    assert [name for name, id in ids.items() if trail(chat, id)["doubt"]] == ["backlog"]


def test_so_do_a_tables_cells_and_a_workbooks_formulas(chat):
    setup = "t = figures.table('month.xlsx', sheet='Sheet'); c = figures.table('month.csv')"
    asked = ["t.cell('B3')", "t.cell('B4')", "c['Tickets'].sum()", "c['Backlog'].sum()"]
    cell, formula, total, typed = trails(chat, setup, asked).values()
    assert files_beneath(chat, cell["id"]) == {"w2.txt"}
    for step in (formula, total):
        assert (files_beneath(chat, step["id"]), step["doubt"]) == ({"w1.txt", "w2.txt"}, None)
    assert "untraced in 'month.csv'" in typed["doubt"]
