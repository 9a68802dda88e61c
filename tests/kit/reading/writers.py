"""One report in every format. A block is a `Heading`, a paragraph, or a table as a list of rows."""

import csv
import io
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from html import escape
from typing import Any

import docx
import openpyxl
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer, Table


class Heading(str):
    pass


Block = str | list[list[str]]
Blocks = Sequence[Block]


def saved(document: Any) -> bytes:
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def as_docx(blocks: Blocks) -> bytes:
    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block, "Heading 1" if isinstance(block, Heading) else None)
            continue
        table = document.add_table(0, max(map(len, block)))
        for row in block:
            for cell, text in zip(table.add_row().cells, row, strict=False):
                cell.text = text
    return saved(document)


def grid(blocks: Blocks) -> Iterator[list[str]]:
    for block in blocks:
        yield from [[block]] if isinstance(block, str) else block
        yield []


def as_xlsx(blocks: Blocks) -> bytes:
    book = openpyxl.Workbook()
    for row in grid(blocks):
        book.worksheets[0].append(row)
    return saved(book)


def as_csv(blocks: Blocks, delimiter: str = ",", encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(grid(blocks))
    return text.getvalue().encode(encoding)


def as_unicode_text(blocks: Blocks) -> bytes:
    return as_csv(blocks, "\t", "utf-16")


def as_european_csv(blocks: Blocks) -> bytes:
    return as_csv(blocks, ";", "utf-8-sig")


def as_pdf(blocks: Blocks, ruled: bool = True, **options: Any) -> bytes:
    styles, file = getSampleStyleSheet(), io.BytesIO()
    story: list[Flowable] = []
    for block in blocks:
        if isinstance(block, str):
            style = styles["Heading1" if isinstance(block, Heading) else "Normal"]
            story.append(Paragraph(block, style))
        else:
            rules: list[Any] = [("GRID", (0, 0), (-1, -1), 0.5, "black")] if ruled else []
            story.append(Table(block, style=[*rules, ("ALIGN", (1, 0), (-1, -1), "RIGHT")]))
        story.append(Spacer(1, 12))
    SimpleDocTemplate(file, pagesize=(900, 800), **options).build(story)
    return file.getvalue()


def as_unruled_pdf(blocks: Blocks) -> bytes:
    return as_pdf(blocks, ruled=False)


def as_html(blocks: Blocks) -> bytes:
    def element(block: Block) -> str:
        if isinstance(block, str):
            tag = "h2" if isinstance(block, Heading) else "p"
            return f"<{tag}>{escape(block)}</{tag}>"
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in block)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    return ("<!doctype html>" + "\n".join(map(element, blocks))).encode()


def as_markdown(blocks: Blocks) -> bytes:
    def text(block: Block) -> str:
        if isinstance(block, str):
            return f"## {block}" if isinstance(block, Heading) else block
        rows = [block[0], ["---"] * len(block[0]), *block[1:]]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    return "\n\n".join(map(text, blocks)).encode()


def as_text(blocks: Blocks) -> bytes:
    def text(block: Block) -> str:
        if isinstance(block, str):
            return block
        widths = [max(map(len, column)) + 3 for column in zip(*block, strict=True)]
        return "\n".join("".join(map(str.ljust, row, widths)) for row in block)

    return "\n\n".join(map(text, blocks)).encode()


def mail(body: str) -> EmailMessage:
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.com", "Figures"
    message.set_content(body)
    return message


def as_mail(blocks: Blocks) -> bytes:
    message = mail(as_text(blocks).decode())
    message.add_alternative(as_html(blocks).decode(), subtype="html")
    return message.as_bytes()


TEXT_WRITERS = [as_csv, as_european_csv, as_unicode_text, as_html, as_markdown, as_text, as_mail]
WRITERS = [*TEXT_WRITERS, as_docx, as_xlsx, as_pdf, as_unruled_pdf]
