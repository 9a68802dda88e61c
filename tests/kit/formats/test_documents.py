import io
import json

import pytest
import xlsxwriter
from pptx import Presentation

from dabhand_kit.previews.jobs import preview_of
from dabhand_kit.previews.wish import Wish
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.read import read_document
from tests.kit.formats.making import FILES, texts, zipped
from tests.kit.reading.asking import DOUBT, found

WEEKLY = [name for name in FILES if name.startswith("weekly")]
WEEK = {"week_ending": "2026-11-08", "tickets": "1204", "escalations": "48"}


@pytest.mark.parametrize("name", WEEKLY)
def test_a_document_is_the_same_whichever_way_it_was_saved(name):
    """It also has a comment, and deleted, struck and hidden numbers."""
    document = read_document(FILES[name], "misnamed.txt")
    assert document.format == name.removeprefix("weekly.")
    assert [(line.locator, line.text) for line in document.lines] == [
        ("header, paragraph 1", "Week ending: 8 November 2026"),
        ("footer, paragraph 1", "Acme Ltd"),
        ("paragraph 1", "Weekly support report"),
        ("paragraph 2", "Café, Łódź, Москва, 東京 and the desk."),
        ("table 1, row 1", "For comparison |  | This week"),
        ("table 1, row 2", "Metric | Last week"),
        ("table 1, row 3", "Tickets |  | 1,204"),
        ("table 1, row 4", "Escalations | 41 | 48²"),
        ("paragraph 3", "Top issues"),
        ("paragraph 4", "• Login"),
        ("table 2, row 1", "Outside"),
        ("table 3, row 1", "Refunds | 12"),
        ("paragraph 5", "Backlog | 30"),
        ("text box", "In a box"),
        ("footnote, paragraph 1", "Spam is left out."),
    ]
    assert [line.level for line in document.lines if line.heading] == [1, 2]


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_anywhere_is_never_read_in_part(name):
    for tenths in range(1, 10):
        with pytest.raises(Unreadable, match="cut short"):
            read_document(FILES[name][: len(FILES[name]) * tenths // 10], name)


def test_an_old_word_file_with_a_password_says_so():
    data = bytearray(FILES["weekly.doc"])
    data[data.index(b"\xec\xa5") + 11] |= 1
    with pytest.raises(Unreadable, match="password"):
        read_document(bytes(data), "weekly.doc")


def test_rich_text_as_word_writes_it():
    data = (
        rb"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}"
        rb"{\*\generator Riched20}{\info{\title Draft 9}}\pard Caf\'e9 {\f1\'c4\'e0} \u8364\'805"
        rb"{\field{\*\fldinst PAGE 7}{\fldrslt 3}}{\pict\bin2 }}}\par"
        rb"\trowd\cellx1000\cellx2000\pard\intbl Tickets\cell {\deleted 99}1\~204\cell"
        rb"\pard\intbl{\trowd\cellx1000\cellx2000\row}\pard \{done\}\v  9\v0 .\par}"
    )
    assert texts(data) == ["Café Да €53", "Tickets | 1 204", "{done}."]
    assert texts("{\\rtf1 Été: 1\u00a0204 🙂}".encode()) == ["Été: 1 204 🙂"]


def test_a_deletion_that_was_left_in_place_in_opendocument_is_not_read():
    body = (
        '<tracked-changes><changed-region id="a"><deletion/></changed-region></tracked-changes>'
        '<p>Tickets: <change-start change-id="a"/><span>99</span>9<change-end change-id="a"/>5</p>'
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<document><body><text>{body}</text></body></document>",
    }
    assert texts(zipped(parts)) == ["Tickets: 5"]


def test_an_old_workbook_shows_its_percentages_errors_and_formulas_with_no_result():
    assert texts(FILES["figures.xls"])[1:] == [
        "Week ending | 2026-11-08",
        "Tickets | 1204",
        "Escalations | 0",
        "Solved | 50% | 25% | 12.5%",
        "Each | #ERROR!",
    ]
    assert texts(FILES["uncalculated.xls"])[1] == "Tickets | [formula with no saved result]"


def test_a_formula_with_no_result_is_not_worked_out_for_today():
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write_row("A1", ["Week ending", "=TODAY()"])
    assert found(content.getvalue()) == {"week_ending": DOUBT}


def test_raised_and_struck_digits_do_not_join_a_number_in_a_cell_or_on_a_slide():
    with xlsxwriter.Workbook(cells := io.BytesIO()) as book:
        raised, struck = book.add_format({"font_script": 1}), book.add_format({"font_strikeout": 1})
        book.add_worksheet().write_rich_string("A1", struck, "9", "48", raised, "2")
    deck = Presentation()
    table = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(1, 1, 0, 0, 9, 9).table
    for text, look in [("9", {"strike": "sngStrike"}), ("48", {}), ("2", {"baseline": "30000"})]:
        run = table.cell(0, 0).text_frame.paragraphs[0].add_run()
        run.text = text
        run.font._element.attrib.update(look)
    deck.save(slides := io.BytesIO())
    assert texts(cells.getvalue())[1] == "48²"
    (line,) = read_document(slides.getvalue(), "deck").lines
    assert (line.locator, line.text) == ("slide 1, table 1, row 1", "48²")


@pytest.mark.parametrize("indent", [None, 2])
def test_json_gives_labelled_values(indent):
    report = {
        "last_week": {"tickets": 1387},
        "weekEnding": "2026-11-08",
        "totals": {"tickets_received": 1204, "escalations": 48},
    }
    assert found(json.dumps(report, indent=indent)) == WEEK


def test_a_list_of_objects_is_a_table_and_so_are_json_lines():
    rows = [{"id": "a", "sum": {"net": 1.204}}, {"tags": ["x", "y"], "id": "b", "sum": {"net": 0}}]
    expected = ["id | sum net | tags", "a | 1.2040", "b | 0 | x; y"]
    assert texts(json.dumps(rows).encode()) == expected
    assert texts("\r\n".join(map(json.dumps, rows)).encode("utf-16")) == expected
    assert (
        read_document(json.dumps({"sales": rows}).encode(), "").lines[-1].locator == "sales, row 2"
    )


def test_json_that_is_cut_short_or_says_two_things_gives_no_value():
    with pytest.raises(Unreadable, match="cut short"):
        found('{"tickets": 12')
    assert found('{"tickets": 12, "tickets": 13}') == {"tickets": DOUBT}
    assert read_document(b'{"tickets": 12,}', "a.json").format != "json"
    assert found("[1] A note\nTickets: 5") == {"tickets": "5"}


def test_a_format_that_no_browser_draws_is_previewed_as_it_was_read():
    shown = preview_of(FILES["weekly.doc"], "weekly.doc", Wish())
    assert shown["kind"] == "html" and ">1,204</td>" in shown["text"]
    shown = preview_of(rb"{\rtf1 <script>x</script>}", "a.rtf", Wish())
    assert shown["text"] == "<p>&lt;script&gt;x&lt;/script&gt;</p>"
