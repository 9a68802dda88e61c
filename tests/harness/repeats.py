"""Weekly reports that give one number four times. Only the last is this week's."""

import io
from email.message import EmailMessage

import docx
import openpyxl
import pptx
from pptx.util import Inches
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from tests.harness.office_files import saved, zipped


def _tables(number):
    row = ["Tickets", number, number]
    return {
        "Last week": [["Measure", "Target", "Actual"], row],
        "This week": [["Measure", "Target", "Actual"], row],
    }


def _word(tables):
    document = docx.Document()
    for heading, rows in tables.items():
        document.add_heading(heading)
        for cells, row in zip(document.add_table(2, 3).rows, rows, strict=True):
            for cell, text in zip(cells.cells, row, strict=True):
                cell.text = text
        for _ in range(20):
            document.add_paragraph("Nothing else happened.")
    return saved(document.save)


def _workbook(tables):
    book = openpyxl.Workbook()
    for heading, (header, (label, *numbers)) in tables.items():
        sheet = book.create_sheet(heading)
        sheet.append([None, *header])
        sheet.append([None, label, *(int(number.replace(",", "")) for number in numbers)])
        sheet["C2"].number_format = sheet["D2"].number_format = "#,##0"
    return saved(book.save)


def _deck(tables):
    deck = pptx.Presentation()
    for heading, rows in tables.items():
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = heading
        table = slide.shapes.add_table(2, 3, *map(Inches, (1, 2, 8, 1))).table
        for cell, text in zip(table.iter_cells(), [*rows[0], *rows[1]], strict=True):
            cell.text = text
    return saved(deck.save)


def _pdf(tables):
    style, grid = getSampleStyleSheet()["Heading1"], [("GRID", (0, 0), (-1, -1), 0.5, "grey")]
    blocks = [(Paragraph(h, style), Table(rows, style=grid)) for h, rows in tables.items()]
    SimpleDocTemplate(content := io.BytesIO()).build([one for pair in blocks for one in pair])
    return content.getvalue()


def _text(tables, heading="{}\n", row="{}\n", between="    ", around="{}\n"):
    return "".join(
        heading.format(name) + around.format("".join(row.format(between.join(r)) for r in rows))
        for name, rows in tables.items()
    ).encode()


def _html(tables):
    return _text(tables, "<h1>{}</h1>", "<tr><td>{}</td></tr>", "</td><td>", "<table>{}</table>")


def _mail(tables):
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.com", "Report"
    message.set_content(_html(tables).decode(), subtype="html")
    return bytes(message)


def _rich_text(tables):
    row = r"\trowd\cellx2000\cellx4000\cellx6000\intbl {}\cell\row "
    return rb"{\rtf1 " + _text(tables, r"\pard {}\par ", row, r"\cell ") + b"}"


_MAKERS = {
    "a.docx": _word,
    "b.xlsx": _workbook,
    "c.pptx": _deck,
    "d.pdf": _pdf,
    "f.eml": _mail,
    "g.md": lambda tables: _text(tables, "# {}\n", "| {} |\n", " | "),
    "h.csv": lambda tables: _text(tables, row='"{}"\n', between='","'),
    "i.txt": _text,
    "j.rtf": _rich_text,
    "k.zip": lambda tables: zipped({"inner.docx": _word(tables)}),
}
NUMBERS = {name: f"{number:,}" for number, name in enumerate(_MAKERS, 1201)}


def report(name):
    return _MAKERS[name](_tables(NUMBERS[name]))
