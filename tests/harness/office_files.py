"""Small Word, Excel, PowerPoint and PDF files, each with what a preview must show or refuse."""

import io
from datetime import date
from email.message import EmailMessage
from zipfile import ZipFile

import docx
import openpyxl
import pptx
import pypdf
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches
from pypdf.actions import JavaScript
from reportlab.pdfgen.canvas import Canvas

SCRIPT = "top.document.title = 'ran'"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(save):
    save(content := io.BytesIO())
    return content.getvalue()


def zipped(parts):
    with ZipFile(content := io.BytesIO(), "w", 8) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def picture(format="png", width=120):
    return saved(lambda to: Image.new("RGB", (width, 60), "teal").save(to, format))


def _sales():
    data = CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Sales", [3, 5])
    return data


def web_page(remote):
    return (
        f"<html><link rel=stylesheet href='{remote}'><meta http-equiv=refresh content='0;{remote}'>"
        f"<h1>Price list</h1><script>{SCRIPT}</script><iframe src='{remote}'></iframe>"
        f"<img src='{remote}' alt='A logo' onerror=\"{SCRIPT}\">"
        f'<a href="javascript:{SCRIPT}">Order</a>'
    )


def drawing(remote):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40" onload="{SCRIPT}">'
        f'<script>{SCRIPT}</script><image href="{remote}"/><rect width="40" height="40"/></svg>'
    )


def letter(remote):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Acme Ltd\t\tConfidential"
    document.sections[0].footer.paragraphs[0].text = "Registered in Leeds"
    document.add_heading("Refund policy", 1)
    document.add_picture(io.BytesIO(picture()))
    table = document.add_table(2, 2, "Light Grid Accent 1")
    for index, text in enumerate(["Region", "Days", "North", "14"]):
        table.cell(*divmod(index, 2)).text = text
    document.add_paragraph("Keep the receipt.", "List Bullet")
    part, add = document.part, document.add_paragraph
    link = part.relate_to(f"javascript:{SCRIPT}", f"{_LINKS}/hyperlink", is_external=True)
    words = "<w:r><w:t>Claim here</w:t></w:r>"
    add()._p.append(
        parse_xml(f'<w:hyperlink {nsdecls("w", "r")} r:id="{link}">{words}</w:hyperlink>')
    )

    def embedded(name, media_type, content, kind):
        new = Part(PackURI(f"/word/{name}"), media_type, content, part.package)
        return part.relate_to(new, f"{_LINKS}/{kind}")

    chunk = embedded("chunk.html", "text/html", web_page(remote).encode(), "aFChunk")
    add()._p.addnext(parse_xml(f'<w:altChunk {nsdecls("w", "r")} r:id="{chunk}"/>'))
    chart_type = "application/vnd.openxmlformats-officedocument.drawingml.chart+xml"
    chart = embedded("chart1.xml", chart_type, _sales().xml_bytes(XL_CHART_TYPE.PIE), "chart")
    add().add_run()._r.append(
        parse_xml(
            f"<w:drawing {nsdecls('w', 'wp', 'a', 'c', 'r')}><wp:inline>"
            '<wp:extent cx="3600000" cy="2000000"/><a:graphic><a:graphicData>'
            f'<c:chart r:id="{chart}"/></a:graphicData></a:graphic></wp:inline></w:drawing>'
        )
    )
    for number in range(60):
        add(f"Clause {number} is about delivery.")
    last = add("Kettles are ")
    last.add_run("refunded\u00a0within").bold = True
    last.add_run("  ten days.")
    return saved(document.save)


def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Sales"
    for row in (
        ["Sales by region"],
        ["Region", "Amount", "Share", "Day"],
        ["North", 1234.5, 0.256, date(2026, 11, 8)],
        ["South", 2000, 0.744, date(2026, 11, 15)],
        ["Total", "=SUM(B3:B4)", "=NOSUCH(B5)"],
    ):
        sheet.append(row)
    sheet.merge_cells("A1:D1")
    sheet["A1"].fill, sheet["A1"].font = PatternFill("solid", "1F6F6B"), Font(color="FFFFFF")
    for row in (3, 4, 5):
        sheet[f"B{row}"].number_format, sheet[f"C{row}"].number_format = '"£"#,##0.00', "0.0%"
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 2, 2, 4), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, 3, 1, 4))
    sheet.add_chart(chart, "A7")
    orders = book.create_sheet("Orders")
    for number in range(1, 1201):
        orders.append([f"Order {number}", "Porcupine returned" if number == 900 else None])
    return saved(book.save)


def deck(remote):
    slides = pptx.Presentation()
    first = slides.slides.add_slide(slides.slide_layouts[5])
    first.shapes.title.text = "Quarterly review"
    first.shapes.add_picture(io.BytesIO(picture()), Inches(0.5), Inches(1.5))
    linked = first.shapes.add_picture(io.BytesIO(picture()), Inches(3), Inches(1.5))
    blip = linked._element.blipFill[0]
    blip.attrib.clear()
    blip.set(f"{{{_LINKS}}}link", first.part.relate_to(remote, f"{_LINKS}/image", is_external=True))
    table = first.shapes.add_table(2, 1, *map(Inches, (0.5, 3, 3, 1))).table
    table.cell(0, 0).text, table.cell(1, 0).text = "Region", "North"
    table.cell(1, 0).text_frame.paragraphs[0].runs[0].hyperlink.address = f"javascript:{SCRIPT}"
    first.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *map(Inches, (4, 3, 5, 4)), _sales())
    for number in range(2, 9):
        slide = slides.slides.add_slide(slides.slide_layouts[1])
        slide.shapes.title.text = f"Topic {number}"
    slide.placeholders[1].text = "Walruses were late\nin the spring"
    return saved(slides.save)


def pdf(password=None):
    canvas = Canvas(content := io.BytesIO())
    for number in range(1, 13):
        canvas.drawString(72, 760, f"Terms, part {number}")
        if number == 11:
            canvas.drawString(72, 300, "Toasters carry a warranty")
            canvas.drawString(72, 285, "of two years.")
        canvas.showPage()
    canvas.save()
    writer = pypdf.PdfWriter(clone_from=content)
    writer.add_open_action(JavaScript("app.alert('ran')"))
    if password:
        writer.encrypt(password)
    return saved(writer.write)


def email(remote):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë <zoe@example.com>", "My <order>"
    message.set_content(f"{web_page(remote)}<p>The lamp\n arrived <b>broken</b>.", "html")
    message.add_attachment("Lamp, 1 of 2", filename="note.txt")
    return message.as_bytes()
