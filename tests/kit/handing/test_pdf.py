"""PDFs that other code made, with references printed in them."""

import io

import pdfplumber
import pypdfium2
import pytest
import typst
from matplotlib.figure import Figure
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from dabhand_kit.handing import pdf
from dabhand_kit.handing.numbers import figures_in
from dabhand_kit.handing.survey import Filling
from dabhand_kit.reading.document import Unreadable
from tests.kit.handing.filling_in import CITED, DIGEST, NOTE, filled

PROSE = "We had <b>{{f1}}</b> tickets and {{f2}} escalations, more than we expected in a month. "


def report(ruled=True):
    def footer(canvas, document):
        canvas.drawString(72, 40, "Acme Ltd, 0207 946 0000")
        canvas.drawRightString(520, 40, str(document.page))

    body = ParagraphStyle("body", fontSize=11, leading=14, spaceAfter=12)
    title = ParagraphStyle("title", body, fontSize=20, leading=26, alignment=1)
    rows = [["Team", "Spend"], ["Sales", "{{f4}}"], [Paragraph("A name that wraps"), "{{f2}}"]]
    style = [("ALIGN", (1, 0), (1, -1), "RIGHT"), *[("GRID", (0, 0), (-1, -1), 1, "grey")] * ruled]
    story = [
        Paragraph("Report of {{f3}}", title),
        Paragraph(PROSE * 3, body),
        Table(rows, [80, 110], style=style),
        PageBreak(),
        Paragraph("We typed 12.", body),
    ]
    SimpleDocTemplate(content := io.BytesIO(), title="Of {{f3}}").build(story, footer, footer)
    return content.getvalue()


def drawn(draw, **options):
    canvas = Canvas(content := io.BytesIO(), **options)
    draw(canvas)
    canvas.save()
    return content.getvalue()


def changed(content, change):
    change(writer := PdfWriter(clone_from=io.BytesIO(content)))
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def said(content):
    return [one for one in pdf.survey(content).passages if not one.counted]


def words(content):
    with pdfplumber.open(io.BytesIO(content)) as opened:
        return {word["text"]: word for word in opened.pages[0].extract_words()[::-1]}


@pytest.mark.parametrize("ruled", [True, False])
def test_lines_are_rejoined_cells_are_named_and_footers_are_no_figures(ruled):
    title, prose, *cells, typed = said(report(ruled))
    assert prose.text == (PROSE * 3).replace("<b>", "").replace("</b>", "").strip()
    assert (prose.under, typed.text, typed.at["page"]) == (title.text, "We typed 12.", 2)
    assert [(one.text, one.row, one.column) for one in cells if "{{" in one.text] == [
        ("{{f4}}", ("Sales",), "Spend"),
        ("{{f2}}", ("A name that wraps",), "Spend"),
    ]
    left, top, right, bottom = cells[3].at["box"]
    word = words(report(ruled))["{{f4}}"]
    assert (left, right) == pytest.approx((word["x0"], word["x1"]), abs=0.1)
    assert top < (word["top"] + word["bottom"]) / 2 < bottom


def test_a_value_replaces_its_reference_and_the_line_keeps_its_alignment():
    before, content = words(report()), filled(pdf, report())
    after, reader = words(content), PdfReader(io.BytesIO(content))
    assert after["1,234,567.89"]["x1"] == pytest.approx(before["{{f4}}"]["x1"], abs=0.05)
    assert after["Report"]["x0"] + after["2026"]["x1"] == pytest.approx(
        before["Report"]["x0"] + before["{{f3}}"]["x1"], abs=0.1
    )
    assert 2 < after["tickets"]["x0"] - after["6,224"]["x1"] < 4
    assert "{{" not in pypdfium2.PdfDocument(content)[0].get_textpage().get_text_range()
    assert reader.metadata.title == "Of 8 November 2026"
    assert {"week 1.docx", "Tickets: 1,204", NOTE} < {*pdf_texts(content, "Sources")}
    assert len(reader.pages) == len(PdfReader(io.BytesIO(filled(pdf, content))).pages) == 3


def pdf_texts(content, under):
    return [one.text for one in pdf.survey(content).passages if one.under == under]


def test_a_font_that_lacks_the_digits_is_matched_and_a_scale_is_no_figure():
    axes = Figure().subplots()
    axes.bar_label(axes.bar(["North", "South"], [40, 10]), ["{{f4}}", "99"])
    axes.set_ylabel("Out of {{f1}}")
    axes.figure.savefig(chart := io.BytesIO(), format="pdf")
    numbers = [n.text for one in said(filled(pdf, chart.getvalue())) for n in figures_in(one.text)]
    assert sorted(numbers) == ["1,234,567.89", "6,224", "99"]

    content = filled(pdf, typst.compile(b"= On {{f3}}\nWe had *{{f1}}* tickets."))
    with pdfplumber.open(io.BytesIO(content)) as opened:
        (six, *_) = (char for char in opened.pages[0].chars[::-1] if char["text"] == "6")
    assert "LibertinusSerif-Bold" in six["fontname"]
    assert PdfReader(io.BytesIO(content)).outline[0].title == "On 8 November 2026"


def test_references_are_filled_on_a_turned_page_in_a_shared_drawing_and_across_lines():
    def draw(canvas):
        canvas.beginForm("band")
        canvas.drawString(72, 700, "In all {{f1}} tickets")
        canvas.endForm()
        for _ in range(2):
            canvas.doForm("band")
            canvas.drawString(72, 600, "We spent {{f4:,")
            canvas.drawString(72, 586, ".2f}} on it", charSpace=0.5)
            canvas.showPage()

    content = filled(pdf, changed(drawn(draw), lambda writer: writer.pages[1].rotate(90)))
    texts = ["In all 6,224 tickets", "We spent 1,234,567.89 on it"]
    assert [one.text for one in said(content)] == texts * 2


def test_a_value_with_no_room_is_refused_with_what_to_do():
    content = drawn(lambda canvas: canvas.drawString(540, 700, "On {{f3}}"))
    with pytest.raises(Unreadable, match=r"no room on page 1 .*On \{\{f3\}\}.* the pdf skill"):
        filled(pdf, content)


def test_a_signed_or_encrypted_pdf_is_left_alone_and_a_damaged_one_is_named():
    def sign(writer):
        field = {"/FT": NameObject("/Sig"), "/T": NameObject("/S"), "/V": NameObject("/Signed")}
        entry = DictionaryObject({NameObject(key): value for key, value in field.items()})
        form = DictionaryObject({NameObject("/Fields"): ArrayObject([writer._add_object(entry)])})
        writer.root_object[NameObject("/AcroForm")] = form

    plain = drawn(lambda canvas: canvas.drawString(72, 700, "We had 12"))
    filling = Filling({}, DIGEST, CITED, [])
    for protect in (sign, lambda writer: writer.encrypt("", "owner")):
        content = changed(plain, protect)
        assert (pdf.fill(content, filling), said(content)[0].text) == (content, "We had 12")
        with pytest.raises(Unreadable, match="on page 1, which is signed or encrypted"):
            filled(pdf, changed(report(), protect))
    assert said(changed(plain, lambda writer: writer.encrypt("secret"))) == []
    with pytest.raises(Unreadable, match="cut short"):
        pdf.survey(plain[:-300])
