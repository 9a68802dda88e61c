import io
from zipfile import ZipFile

import docx
import openpyxl
import pytest
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import PatternFill
from openpyxl.worksheet.table import Table, TableStyleInfo

from dabhand.documents.previews.schemas import GridPreview
from dabhand_kit.previews.jobs import preview_of
from dabhand_kit.previews.wish import Wish
from dabhand_kit.reading.document import Unreadable
from tests.harness import office_files
from tests.harness.office_files import saved, zipped

OLE = b"\xd0\xcf\x11\xe0" + bytes(60)


def grid(data, name="a.xlsx", **wish):
    return GridPreview.model_validate(preview_of(data, name, Wish(**wish)))


def values(shown):
    return [[cell.value for cell in row.cells] for row in shown.rows if row.cells]


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("a.txt", b"", "is empty"),
        ("a.xlsx", OLE + "EncryptedPackage\0".encode("utf-16-le"), "protected by a password"),
        ("a.doc", OLE + "WordDocument".encode("utf-16-le"), "damaged"),
        ("a.pptx", b"<html>Please sign in</html>", "damaged"),
        ("a.pptx", zipped({"a.txt": "x"})[:30], "damaged"),
        ("a.zip", zipped({}), "a zip archive with no files"),
        ("a.bin", bytes(range(256)), "has no preview. Download it"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_shown_says_why(name, data, why):
    with pytest.raises(Unreadable, match=why):
        preview_of(data, name, Wish())


def test_a_file_is_known_by_its_content():
    assert grid(office_files.workbook(), "export.csv").sheets == ["Sales", "Orders"]
    assert values(grid("a\tb\r\n1\t2\r\n".encode("utf-16"), "a.xls")) == [["a", "b"], ["1", "2"]]
    scan = preview_of(office_files.picture("tiff"), "scan", Wish())
    assert scan["data"].startswith("data:image/png")


@pytest.mark.parametrize("place", ["sheet Orders, row 900", ""])
def test_a_passage_far_down_a_later_sheet_is_brought_into_view(place):
    passage = "Order 900 | Porcupine returned\nOrder 901"
    shown = grid(office_files.workbook(), passage=passage, place=place)
    assert (shown.sheet, shown.marked) == (1, [900, 901])
    assert ["Order 900", "Porcupine returned"] in values(shown)


def test_a_librarys_zeros_are_not_taken_for_results_in_cells_or_charts():
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet("It's")
        sheet.write_column("A1", [2, "=A1*3", "=A1-2", "=NOSUCH(A1)"])
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "='It''s'!$A$1:$A$4"})
        sheet.insert_chart("C1", chart)
    shown = grid(content.getvalue())
    assert values(shown) == [[2], [6], [0], ["=NOSUCH(A1)"]]
    assert "no saved result" in shown.notes[0]
    (drawing,) = shown.drawings
    assert [part.split("<")[0] for part in drawing.chart.split("<c:v>")[1:]] == ["2", "6", "0"]


def test_a_column_with_no_width_of_its_own_fits_its_text_but_not_a_title():
    book = openpyxl.Workbook()
    for row in (["A title that runs on over the empty cells"], ["Late delivery", 114]):
        book.active.append(row)
    assert [column.width for column in grid(saved(book.save)).columns[:2]] == [120, 69]


def test_a_sheet_has_its_tables_style_and_rules_and_leaves_out_what_is_hidden():
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (["Item", "Stock", "Cost"], ["Pen", 3, 1], ["Ink", 30, 2], ["Old", 0, 0]):
        sheet.append(row)
    sheet["BZ1"] = "Far"
    style = TableStyleInfo("TableStyleMedium2")
    sheet.add_table(Table(displayName="Stock", ref="A1:C4", tableStyleInfo=style))
    low = CellIsRule("lessThan", ["5"], fill=PatternFill(bgColor="FFC7CE"))
    sheet.conditional_formatting.add("B1:B4", low)
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
    shown = grid(saved(book.save))
    fills = [shown.styles[row.cells[1].style].fill for row in shown.rows if row.cells]
    assert fills == ["#4f81bd", "#ffc7ce", None]
    assert [column.number for column in shown.columns[:3]] == [1, 2, 4]
    assert "the first 60 of 78 columns" in shown.notes[0]


@pytest.mark.parametrize(("passage", "kept"), [("", "Entry 0."), ("entry\n 39000", "Entry 39000.")])
def test_a_long_text_is_cut_to_its_start_or_its_passage(passage, kept):
    text = "".join(f"Entry {number}.\r\n" for number in range(40_000))
    shown = preview_of(text.encode(), "a.log", Wish(passage))
    assert kept in shown["text"]
    assert "Entry 30000." not in shown["text"]
    assert "of 40,000" in shown["notes"][0]


@pytest.mark.parametrize(("passage", "kept"), [("", "Entry 0."), ("Entry 4900", "Entry 4900.")])
def test_a_long_word_file_is_cut_to_its_start_or_its_passage(passage, kept):
    with ZipFile(io.BytesIO(saved(docx.Document().save))) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    body = "".join(f"<w:p><w:r><w:t>Entry {number}.</w:t></w:r></w:p>" for number in range(5000))
    main = parts["word/document.xml"].decode().replace("<w:body>", f"<w:body>{body}")
    shown = preview_of(zipped(parts | {"word/document.xml": main}), "a.docx", Wish(passage))
    texts = [each.text for each in docx.Document(io.BytesIO(shown["content"])).paragraphs]
    assert kept in texts
    assert "Entry 4500." not in texts
    assert f"{len(texts):,} of 5,000 paragraphs" in shown["notes"][0]


def test_a_table_of_long_texts_is_shortened_to_fit_one_reply():
    shown = grid(f"{'x' * 3000},{'y' * 3000},a,b\n".encode() * 600, "a.csv")
    assert values(shown)[0] == ["x" * 500 + "…", "y" * 500 + "…", "a", "b"]
    assert "500 characters of each cell" in shown.notes[0]


def test_the_words_of_a_text_box_a_field_and_a_content_control_are_kept_once():
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    paragraph = (
        f"<w:p {nsdecls('w')} xmlns:mc='mc'><w:fldSimple>{run('Dated ')}</w:fldSimple>"
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run('today')}</w:sdtContent></w:sdt>"
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing><a>{box}</a></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><a>{box}</a></w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>"
    )
    document = docx.Document()
    document.element.body.insert(0, parse_xml(paragraph))
    shown = docx.Document(io.BytesIO(preview_of(saved(document.save), "a", Wish())["content"]))
    assert [each.text for each in shown.paragraphs] == ["Dated today"]
    assert [table.rows[0].cells[0].text for table in shown.tables] == ["Boxed"]
