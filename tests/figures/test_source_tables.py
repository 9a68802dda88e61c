import json
import random
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

import docx
import openpyxl
import pytest

from tests.harness.drive import Drive
from tests.harness.ledger import printed, trail, trails
from tests.harness.office_files import saved, zipped
from tests.harness.samples import word_text
from tests.kit.formats import making

TICKETS = """Ticket export

Ticket,Team,Opened,Closed,Qty,Price,Hours,Subject
T-1,North,2026-10-30 09:00,2026-10-31 21:00,2,10.50,4,Refund please
T-2,north ,2026-11-02 10:00,2026-11-04 10:00,1,"1,200.00",,Login
T-3,South,2026-11-08 23:30,,3,5.25,tbc,REFUND late
T-4,,2026-11-30 18:00,2026-12-01 18:00,4,(2.00),8,Login
T-5,South,2027-01-01 08:00,2027-01-01 20:00,5,1.00,3,Other
Total,,,,15,,,

Exported by Ann on Monday
"""
SALES = [["Region", "Amount"], ["Köln", 1200.5], ["Ulm", 30], ["Köln", 4]]
OPEN = "t = figures.table('tickets.csv')"


def _workbook():
    book = openpyxl.Workbook()
    book.active.title = "Sales"
    book.active["A1"] = "Sales so far"
    for number, row in enumerate([*SALES, [None, "=SUM(C4:C6)"]], 3):
        for column, value in enumerate(row, 2):
            book.active.cell(number, column, value)
    for row in SALES[:2]:
        (book["More"] if "More" in book else book.create_sheet("More")).append(row)
    return saved(book.save)


def _word():
    document = docx.Document()
    table = document.add_table(len(SALES), 2)
    for row, cells in zip(table.rows, SALES, strict=True):
        for cell, value in zip(row.cells, cells, strict=True):
            cell.text = str(value)
    return saved(document.save)


@pytest.fixture(scope="module")
def chat(_plain_server):
    clean = "Region,Amount\nKöln,1200.5\nUlm,30\nKöln,4\n"
    german = "Region;Amount\r\nKöln;1.200,5\r\nUlm;30\r\nSumme;1.230,5\r\nKöln;4\r\n"
    Drive(_plain_server).put({"Ledger tables/sales.csv": clean.encode()})
    return _plain_server.conversation().upload(
        {
            "tickets.csv": TICKETS.encode(),
            "excel.csv": german.encode("cp1252"),
            "wide.txt": clean.replace(",", "\t").encode("utf-16"),
            "book.xlsx": _workbook(),
            "report.docx": _word(),
            "list.json": json.dumps([dict(zip(SALES[0], r, strict=True)) for r in SALES[1:]]),
            "all.zip": zipped({"a.csv": clean, "copy.csv": clean, "b.csv": "amount,region\n7,Ulm"}),
            "unclear.csv": b"Day,Amount,Code,Cost\n03/04/2026,1.204,007,$5\n05/04/2026,7,8,6 EUR\n",
            "empty.csv": b"",
            "calls.csv": b'Call,Length,Wait\nA,01:30:00,01:30\nB,"1 day, 2:00:30",02:00\nC,,03:00',
            "costs/uk.csv": "Item,Cost\nA,£5\nB,£6\n".encode(),
            "costs/us.csv": b"Item,Cost\nC,$7\n",
        }
    )


def values(found):
    return {asked: one if isinstance(one, str) else one["value"] for asked, one in found.items()}


def test_durations_are_measured_in_a_named_unit_and_currencies_are_not_mixed(chat):
    setup = "t, c = figures.table('calls.csv'), figures.table('costs')"
    asked = ["t['Length'].minutes().mean()", "c[c['Item'] != 'C']['Cost'].sum()"]
    asked += ["t['Length'].mean()", "t['Wait'].hours().sum()", "c['Cost'].sum()"]
    mean, pounds, no_unit, unclear, mixed = trails(chat, setup, asked).values()
    assert (mean["plain"], mean["doubt"]) == ("825.25", None)
    assert (mean["label"], pounds["plain"]) == ("Mean of Length in minutes", "11")
    assert "take its .hours()" in no_unit
    assert "3 cells that cannot be read" in unclear
    assert "'Cost' is in £ in 'costs/uk.csv' and $ in 'costs/us.csv'" in mixed


def test_rows_are_filtered_grouped_and_measured(chat):
    expected = {
        "t.count()": "5",
        "t['qty'].sum()": "15",
        "t['Price'].sum()": "1,214.75",
        "t['Price'].median()": "5.25",
        "t['Price'].min()": "-2.00",
        "t['Opened'].max()": "1 January 2027",
        "t['Team'].nunique()": "2",
        "t['Closed'].count()": "4",
        "t[t['Team'] == 'North']['Qty'].mean()": "1.5",
        "t[t['Team'] != 'North'].count()": "3",
        "t[t['Team'].isna()].count()": "1",
        "t[t['Team'].isin(['South', 'West']) & (t['Qty'] > 3)].count()": "1",
        "t[t['Subject'].contains('refund') | (t['Qty'] == 5)].count()": "3",
        "t[t['Qty'].between(2, 4)].count()": "3",
        "t[t['Opened'].between('2026-11-01', '2026-11-30')].count()": "3",
        "t[t['Opened'] == '2026-11'].count()": "3",
        "t[t['Opened'] > '2026-11-08T12:00'].count()": "3",
        "t[t['Closed'] > t['Opened']].count()": "4",
        "t[t.duplicated('Subject')].count()": "1",
        "t[t['Team'] == 'West']['Qty'].sum()": "0",
        "(t['Qty'] * t['Price']).sum()": "1,233.75",
        "(t['Closed'] - t['Opened']).mean()": "1.25",
        "(t.count() * t['Qty']).max()": "25",
        "t.groupby('Team')['Qty'].sum()['(blank)']": "4",
        "t.groupby('Opened', per='week').count()['2026-W45']": "2",
        "t.groupby('Opened', per='week').count()['2026-W53']": "1",
        "t.groupby('Opened', per='quarter')['Qty'].max()['2026-Q4']": "4",
        "t.nlargest(2, 'Price')[1]['Ticket']": "T-1",
        "figures.total(row['Qty'] * row['Price'] for row in t.rows())": "1,233.75",
        "t.cell('F5') / t['Qty'].sum()": "80.00",
        "figures.rank(t.cell('E6'), [row['Qty'] for row in t])": "3",
        "figures.median(t.groupby('Team').count().values())": "2",
    }
    found = trails(chat, OPEN, expected)
    assert values(found) == expected
    assert [asked for asked, one in found.items() if one["doubt"]] == []


def test_a_trail_says_in_words_which_rows_counted(chat):
    asked = ["t[t['Team'] == 'South']['Price'].sum()", "t.cell('F5')", "t.cell('E4') * 3"]
    total, cell, product = trails(chat, OPEN, asked).values()
    assert total["formula"] == "Sum of Price where Team is South: 2 of 5 rows of tickets.csv, F4:F8"
    assert [(c["columns"], c["rows"]) for c in total["cells"]] == [([6], [[6, 6], [8, 8]])]
    assert total["notes"] == [
        "Rows 9 and 11 of 'tickets.csv' are totals or remarks, and are not counted."
    ]
    assert (cell["kind"], cell["label"]) == ("extracted", "Price, T-2")
    assert (cell["source"]["locator"], cell["source"]["cell"]) == ("F5", 5)
    assert "| 1,200.00 |" in cell["source"]["quote"]
    assert (product["formula"], product["operands"][0]["label"]) == ("2 × 3", "Qty, T-1")
    assert product["constants"] == [{"value": "3", "typed_by_model": True}]
    other = chat.server.conversation()
    assert chat.server.http.get(f"{other.path}/figures/{total['id']}").status_code == 404


def test_a_blank_or_unreadable_cell_is_never_zero_and_never_dropped_in_silence(chat):
    refused = {
        "t['Hours'].sum()": "1 cell that cannot be read as a number, such as “tbc” (G6)",
        "t[t['Hours'] > 3].count()": "“tbc” (G6)",
        "t[~(t['Hours'] * 2 > 3)].count()": "“tbc” (G6)",
        "t[t['Ticket'] == 'T-2']['Hours'].sum()": "a blank is not zero",
        "t.cell('G5')": "a blank is not zero",
        "t.cell('E9')": "is no cell of A4:H8",
        "figures.total(row['Hours'] for row in t.nsmallest(2, 'Qty'))": "blank cell is not zero",
        "t['Team'].sum()": "'Team' does not hold numbers: it has “North”",
        "t['Amount'].sum()": "There are: Ticket, Team,",
        "t[t['Opened'] > '8/11/2026'].count()": "is not a date. Write 2026-11-08",
        "t['Qty'].std()": "It has: sum, mean",
        "len(t)": "Use .count()",
    }
    for asked, error in trails(chat, OPEN, refused).items():
        assert refused[asked] in error
    ran = printed(
        chat,
        f"{OPEN}; print(t[t['Team'] != 'South']['Hours'].mean(), file=open('mean.md', 'w'))\n"
        "t[t['Team'] == 'Nort'].count(); print(t)",
    )
    note = "Mean of Hours where Team is not South: 1 row with a blank in Hours is left out."
    assert note in ran["stderr"]
    assert "No row has Team “Nort”" in ran["stderr"]
    assert "- Hours: numbers, such as 4; unreadable: 'tbc'; 1 blank" in ran["stdout"]
    handed = chat.tool("hand_over", path="mean.md")
    assert (handed["traced"][0]["text"], handed["file"]["caveats"]) == ("6", [note])


def test_a_table_gives_the_same_sum_wherever_it_lies_and_however_it_was_saved(chat):
    places = {
        "'drive/Ledger tables/sales.csv'": "B2:B4",
        "'excel.csv'": "B2:B5",
        "'wide.txt'": "B2:B4",
        "'book.xlsx', sheet='sales'": "sheet Sales, C4:C6",
        "'report.docx'": "table 1",
        "'list.json'": "item 1 to item 3",
        "'all.zip/a.csv'": "B2:B4",
    }
    found = trails(chat, "", [f"figures.table({one})['Amount'].sum()" for one in places]).values()
    assert [(Decimal(one["plain"]), one["cells"][0]["locator"]) for one in found] == [
        (Decimal("1234.5"), place) for place in places.values()
    ]


def test_several_files_or_sheets_are_one_table_and_a_copy_counts_once(chat):
    expected = {
        "figures.table('all.zip')['Amount'].sum()": "1,241.5",
        "figures.table(['wide.txt', 'all.zip/b.csv']).groupby('Region').count()['Ulm']": "2",
        "figures.table('book.xlsx', sheet=['Sales', 'More']).count()": "4",
    }
    assert values(trails(chat, "", expected)) == expected


def test_what_could_be_read_in_two_ways_is_asked_about_and_a_bad_file_is_named(chat):
    expected = {
        "u.count()": "2",
        "u['Amount'].sum()": "1.204 could have thousands or decimals",
        "u.groupby('Day', per='month')": "day or the month first",
        "u['Cost'].sum()": "mixes currencies",
        "u.cell('C2')": "007",
        "figures.table('unclear.csv', decimal_mark=',')['Amount'].sum()": "1,211",
        "figures.table('unclear.csv', month_first=True)['Day'].max()": "4 May 2026",
        "figures.table('book.xlsx')": "needs `sheet` to be one of: More, Sales",
        "figures.table('empty.csv')": "'empty.csv' is empty",
        "figures.table('ticket.csv')": "Did you mean 'tickets.csv'?",
        "figures.table('all.zip/c.csv')": "in 'all.zip'",
    }
    for asked, got in values(trails(chat, "u = figures.table('unclear.csv')", expected)).items():
        assert expected[asked] in got


def test_many_rows_and_groups_agree_with_a_plain_sum(chat):
    chance, sums, lines = random.Random(7), defaultdict(Decimal), ["Shop,Day,Amount"]
    for _ in range(10_000):
        shop, amount = f"Shop {chance.randrange(150)}", Decimal(chance.randrange(10**5)) / 100
        day = date(2026, 1, 1) + timedelta(chance.randrange(365))
        lines.append(f"{shop},{day:%d/%m/%Y},{amount}")
        sums[shop] += amount * (day.month > 6)
    chat.upload({"big.csv": "\n".join(lines).encode()})
    code = (
        "t = figures.table('big.csv'); t = t[t['Day'] >= '2026-Q3']\n"
        "print(json.dumps({k: str(v.value) for k, v in t.groupby('Shop')['Amount'].sum().items()}))"
    )
    found = json.loads(printed(chat, code)["stdout"])
    assert {shop: Decimal(text) for shop, text in found.items()} == sums


def test_an_outlines_table_and_chart_from_a_data_file_are_made_of_references(chat):
    blocks = [
        {"table": {"data": "excel.csv", "total": ["Amount"]}},
        {"chart": {"data": "tickets.csv", "group_by": "Team", "values": ["Count", "Qty"]}},
    ]
    code = (
        "from dabhand_kit.outline.from_data import with_data\n"
        f"print(json.dumps(with_data({{'blocks': {blocks}}}, [])['blocks']))"
    )
    table, chart = json.loads(printed(chat, code)["stdout"])
    cell, total = trail(chat, table["table"]["rows"][2][1]), trail(chat, table["table"]["total"][1])
    assert (cell["value"], cell["source"]["locator"], total["value"]) == ("4", "B5", "1,234.5")
    points = [[trail(chat, p)["value"] for p in one["values"]] for one in chart["chart"]["series"]]
    assert chart["chart"]["labels"] == ["North", "South", "(blank)"]
    assert points == [["2", "2", "1"], ["3", "8", "4"]]


def test_every_statistic_of_the_csv_analyser_is_traced(chat):
    rows = "Team,Amount,Rate\nA,10.5,10%\nA,10.5,10%\nn/a,,20%\nB,-,12.5%\nB,4,5%\n"
    chat.upload({"plain.csv": rows.encode()})
    ran = chat.tool(
        "run_script", skill="csv-analyzer", script="scripts/analyse.py", args=["plain.csv"]
    )
    chat.upload({"summary.md": ran["data"]["summary"].encode()})
    handed = chat.tool("hand_over", path="summary.md")
    text = chat.server.http.get(f"/deliveries/{handed['file']['id']}").content
    assert (len(handed["traced"]), handed["untraced"]) == (18, [])
    assert b"| 0 | Mean 11.50%, median 10%, from 5% to 20% |" in text


def test_a_value_from_a_scan_is_marked_so_in_the_reports_sources(chat):
    chat.upload({"scan.png": making.saved(making.printed("Report", [["Tickets", "1,204"]]))})
    field = {"name": "tickets", "type": "number", "whole": True}
    read = chat.tool("extract", files=["scan.png"], fields=[field])
    (row,) = read["rows"]
    value, reference = row["values"]["tickets"].split()
    assert (value, trail(chat, reference)["source"]["ocr"]) == ("1204", True)
    printed(
        chat, f"import docx; d = docx.Document(); d.add_paragraph({reference!r}); d.save('s.docx')"
    )
    handed = chat.tool("hand_over", path="s.docx")["file"]
    content = chat.server.http.get(f"/deliveries/{handed['id']}").content
    assert "(read from a scan)" in word_text(content)
