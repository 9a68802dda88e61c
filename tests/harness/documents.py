"""Documents in each format, from the same blocks: a text is a paragraph, and a list a table."""

import io
from email.message import EmailMessage

import docx
import openpyxl
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from tests.harness.office_files import saved


def word(title, *blocks, header="", footer=""):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = header
    document.sections[0].footer.paragraphs[0].text = footer
    if title:
        document.add_heading(title, 0)
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(0, len(block[0]), "Table Grid")
        for row in block:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
        document.add_paragraph()
    return saved(document.save)


def pdf(title, *blocks):
    styles, buffer = getSampleStyleSheet(), io.BytesIO()
    ruled = {"style": [("GRID", (0, 0), (-1, -1), 0.5, "grey")], "repeatRows": 1, "spaceAfter": 18}
    story = [
        Paragraph(one, styles["BodyText"]) if isinstance(one, str) else Table(one, **ruled)
        for one in blocks
    ]
    SimpleDocTemplate(buffer, invariant=True).build([Paragraph(title, styles["Title"]), *story])
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def email(subject, body):
    message = EmailMessage()
    message["From"], message["To"] = "sender@example.com", "office@example.com"
    message["Subject"], message["Date"] = subject, "Mon, 4 May 2026 09:00:00 +0000"
    message.set_content(body)
    return message.as_bytes()
