import io
import json
import zipfile
from dataclasses import asdict
from datetime import datetime

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from dabhand_kit.reading.document import NotADocument, Unreadable
from dabhand_kit.reading.formats import read
from dabhand_kit.reading.formats.delimited import rows_of
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.formats.text import decode
from tests.kit.reading.asking import DOUBT, findings, found
from tests.kit.reading.writers import WRITERS, as_docx, as_pdf, as_unruled_pdf, as_xlsx, mail, saved

TABLE = [["Metric", "Last week", "This week"], ["Tickets", "", "1,204"], ["Escalations", "3", "4"]]


def texts(data, name="file"):
    return [line.text for line in read_document(data, name).lines]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def word(body):
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>"))
    return saved(document)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def picture():
    file = io.BytesIO()
    Image.new("L", (20, 20)).save(file, "PNG")
    return file.getvalue()


def scan(*texts):
    canvas = Canvas(io.BytesIO())
    canvas.drawImage(ImageReader(io.BytesIO(picture())), 0, 0)
    for text in texts:
        canvas.showPage()
        canvas.drawString(50, 500, text)
    return canvas.getpdfdata()


@pytest.mark.parametrize("write", WRITERS)
def test_a_table_keeps_its_cells_whatever_the_file_is_called(write):
    document = read_document(write([TABLE]), "misnamed.doc")
    assert [list(line.cells) for line in document.lines if line.cells] == TABLE
    assert json.loads(json.dumps(asdict(document)))["format"] == document.format


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b" \r\n", "has no text"),
        (lambda: as_docx(["Hello"])[:2000], "cut short"),
        (lambda: as_xlsx(["Hello"])[:-30], "cut short"),
        (lambda: as_pdf(["Hello"])[:-200], "cut short"),
        (lambda: b'a,b\n1,2\n3,"four', "cut short"),
        (lambda: as_pdf(["Hello"], encrypt="secret"), "password"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage\0".encode("utf-16-le"), "password"),
        (lambda: b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf-16-le"), "cut short"),
        (lambda: zipped({"ppt/presentation.xml": ""}), "PowerPoint"),
        (lambda: b"7z\xbc\xaf\x27\x1c", "Unpack it"),
        (lambda: rb"{\rtf1 Tickets: 5", "cut short"),
        (lambda: bytes(range(256)), "not a kind of document"),
        (scan, "is a scan"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause) as raised:
        read_document(make(), "report")
    assert not isinstance(raised.value, NotADocument)


def test_a_picture_is_not_a_document():
    with pytest.raises(NotADocument):
        read_document(picture(), "report.docx")


def test_a_file_that_unpacks_to_too_much_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(read, "LARGEST_UNPACKED", 1 << 20)
    with pytest.raises(Unreadable, match="more than 1 MB"):
        read_document(zipped({"word/document.xml": " " * (2 << 20)}), "report.docx")


def test_word_is_read_as_if_changes_were_accepted():
    deleted = "<w:del><w:r><w:delText>1,240</w:delText></w:r></w:del>"
    unseen = run("9", "<w:vanish/>") + run("8", "<w:strike/>")
    note = run("2", '<w:vertAlign w:val="superscript"/>')
    data = word(
        f"<w:p>{run('Tickets: ')}{deleted}<w:ins>{run('1,204')}</w:ins>{unseen}{note}</w:p>"
    )
    assert texts(data) == ["Tickets: 1,204²"]
    assert found(data) == {"tickets": "1204"}


def test_word_gives_content_controls_and_text_boxes_once_each():
    box = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
    choices = f"<Choice>{box}</Choice><Fallback>{box}</Fallback>"
    both = f'<AlternateContent xmlns="mc">{choices}</AlternateContent>'
    control = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent><w:p>{}</w:p></w:sdtContent></w:sdt>"
    body = control.format("", run("Filled in")) + control.format("<w:showingPlcHdr/>", run("0"))
    assert texts(word(f"{body}<w:p><w:r>{both}</w:r></w:p>")) == ["Filled in", "In a box"]


def test_word_gives_headers_and_merged_and_nested_tables():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Week ending 8 Nov 2026"
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Wide"
    table.cell(0, 2).text = "Third"
    inner = table.cell(1, 1).add_table(1, 2)
    inner.cell(0, 0).text, inner.cell(0, 1).text = "Tickets", "1,204"
    document.add_heading("Targets")
    lines = read_document(saved(document), "report").lines
    assert [(line.locator, line.text) for line in lines] == [
        ("header, paragraph 1", "Week ending 8 Nov 2026"),
        ("table 1, row 1", "Wide |  | Third"),
        ("table 2, row 1", "Tickets | 1,204"),
        ("paragraph 1", "Targets"),
    ]
    assert found(saved(document)) == {"week_ending": "2026-11-08", "tickets": "1204"}


def test_typed_cells_can_be_read_in_only_one_way():
    book = openpyxl.Workbook()
    book.active.append([datetime(2026, 11, 8), 1204, 1.204, 0.1 + 0.2, 0.125, "#DIV/0!"])
    book.active["E1"].number_format = "0.0%"
    assert texts(saved(book))[1] == "2026-11-08 | 1204 | 1.2040 | 0.3 | 12.5% | #DIV/0!"
    assert found(as_xlsx([[["Tickets", 1.204]]])) == {"tickets": DOUBT}


@pytest.mark.parametrize("result", [b"<v></v>", b"<v>0</v>"])
def test_a_formula_that_was_never_calculated_is_not_zero_or_blank(result):
    rows = [["Tickets", "=MYMACRO()"], ["Escalations", "=SUM(40,8)"]]
    with zipfile.ZipFile(io.BytesIO(as_xlsx([rows]))) as book:
        parts = {name: book.read(name).replace(b"<v></v>", result) for name in book.namelist()}
    assert "formula with no saved result" in findings(zipped(parts))["tickets"].reason
    assert found(zipped(parts))["escalations"] == "48"


def test_opendocument_sheets_show_results_and_formulas_without_one():
    cells = (
        '<table:table-cell table:formula="of:=1+1" office:value-type="float" office:value="2"/>'
        '<table:table-cell table:formula="of:=2+2"/>'
        '<table:table-cell table:formula="of:=1/0" office:value-type="string"'
        ' office:string-value="" calcext:value-type="error"/>'
        '<table:table-cell office:value-type="percentage" office:value="0.12"/>'
        '<table:table-cell office:value-type="date" office:date-value="2026-11-08"/>'
    )
    sheet = (
        f'<table:table table:name="Sums"><table:table-row>{cells}</table:table-row></table:table>'
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content>{sheet}</office:document-content>",
    }
    assert texts(zipped(parts)) == [
        "Sums",
        "2 | [formula with no saved result] | #ERROR! | 12% | 2026-11-08",
    ]


def test_a_sheet_of_other_figures_is_told_by_its_name():
    book = openpyxl.Workbook()
    book.create_sheet("Last week").append(["Tickets", 1387])
    book.create_sheet("Summary").append(["Tickets", 1204])
    assert findings(saved(book))["tickets"].locator == "sheet Summary, row 1"


def test_a_pdf_table_keeps_its_header_over_a_page_break():
    filler = [[f"Measure {n}", "1", "2"] for n in range(40)]
    for write in (as_pdf, as_unruled_pdf):
        value = findings(write([[TABLE[0], *filler, ["Tickets", "1,387", "1,204"]]]))["tickets"]
        assert (value.value, value.locator[:6]) == ("1204", "page 2")


def test_a_footnote_mark_in_a_pdf_does_not_join_the_number():
    assert found(as_pdf(["Escalations: 48<super>2</super>"])) == {"escalations": "48"}


def test_a_scanned_page_among_others_is_said_to_be_unread():
    assert texts(scan("Hello")) == ["[a picture of a page, which was not read]", "Hello"]


def test_html_is_read_as_a_browser_shows_it():
    page = """<html><style>p {}</style><table><tr><td><h2>Week</h2>one<br>t<b>w</b>o
        <p style="display:none">hidden</p><ul><li><p>item</p></li></ul>
        <table><tr><td rowspan=2>a</td><td colspan=2>b</td><td>c</td></tr>
        <tr><td>1&nbsp;204<del>9</del></td></tr></table></td></tr></table>end"""
    lines = read_document(page.encode(), "page").lines
    assert [x.text for x in lines] == [
        "Week",
        "one",
        "two",
        "• item",
        "a | b |  | c",
        " | 1 204",
        "end",
    ]
    assert [x.text for x in lines if x.heading] == ["Week"]


def test_mail_is_read_with_its_attachments():
    message = mail("See the attached.")
    for name, data in {
        "a.docx": as_docx([TABLE]),
        "logo.png": picture(),
        "b.zip": zipped({}),
    }.items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    assert findings(message.as_bytes())["tickets"].locator == "attachment a.docx, table 1, row 2"
    assert "b.zip is a zip archive" in texts(message.as_bytes())[-1]


def test_thousands_in_a_note_do_not_make_it_a_table():
    assert found("Total tickets 1,204\nResolved tickets 1,100") == {"tickets": "1204"}


@pytest.mark.parametrize("text", ["Report\nTickets 1,204", "Hello, all\nBusy\nTickets: 1,204"])
def test_a_csv_of_one_column_keeps_its_numbers_whole(text):
    assert found(text, name="report.csv") == {"tickets": "1204"}


def test_mail_is_read_whatever_ends_its_lines():
    message = mail("")
    message.set_content("Tickets: 1,204", cte="base64")
    for ending in (b"\r\n", b"\r", b"  \n"):
        assert found(message.as_bytes().replace(b"\n", ending)) == {"tickets": "1204"}


def test_a_note_that_begins_like_mail_loses_no_line():
    assert found("From: Ann\nSubject: Figures\nTickets: 1,204\n\nBye")["tickets"] == "1204"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_text_is_decoded_from_any_usual_encoding(encoding):
    text = "Été – coût;1\u00a0204 €\r\n"
    assert decode(text.encode(encoding)) == text


def test_text_in_an_older_encoding_of_another_script_is_decoded():
    text = "Отчёт службы поддержки за неделю;Количество обращений и жалоб клиентов\n" * 3
    assert decode(text.encode("cp1251")) == text


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ('a,b\n"1,204","two\nlines"', ["1,204", "two\nlines"]),
        ("Sales, by region\n\nRegion;Sum\nNorth;3,4\nSouth;1,25", ["South", "1,25"]),
        ("1,5;2,5\r3,5;4,5", ["3,5", "4,5"]),
        ("sep=^\na^b,c", ["a", "b,c"]),
        ("a|b\n1|2", ["1", "2"]),
        ("a\tb\n1,5\t2", ["1,5", "2"]),
        ('a, b\n1, "x, y"', ["1", "x, y"]),
        ('size,note\n5" nail,"the "big" one"', ['5" nail', 'the big" one"']),
        ("Amount\n1,204\n35\n2,5", ["2,5"]),
    ],
)
def test_rows_are_split_by_whichever_delimiter_the_text_uses(text, last):
    assert rows_of(text)[-1] == last
