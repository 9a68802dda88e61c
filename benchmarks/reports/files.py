"""A report as a real file."""

import json
import re
import subprocess
from collections.abc import Callable, Sequence
from datetime import date
from html import escape
from itertools import chain, groupby
from pathlib import Path

import openpyxl
import pptx
from pptx.util import Pt

from tests.kit.reading import writers
from tests.kit.reading.writers import Block, Blocks, Heading

Pages = Sequence[Blocks]
Writer = Callable[[Pages], bytes]


def _in_one(write: Callable[[Blocks], bytes]) -> Writer:
    return lambda pages: write([block for page in pages for block in page])


def _pdf(pages: Pages, ruled: bool = True) -> bytes:
    # The standard fonts have no narrow space, and a paragraph's text is markup.
    def printable(block: Block) -> Block:
        if isinstance(block, str):
            return type(block)(escape(block.replace("\u202f", " ")))
        return [[cell.replace("\u202f", " ") for cell in row] for row in block]

    return writers.as_pdf([printable(block) for page in pages for block in page], ruled)


def _typed(text: str) -> str | int | date:
    """As a spreadsheet keeps what is typed into it."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    return int(text.replace(",", "")) if re.fullmatch(r"\d+|\d{1,3}(,\d{3})+", text) else text


def _workbook(pages: Pages) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    for number, page in enumerate(pages, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row in writers.grid(page):
            sheet.append([_typed(cell) for cell in row])
    return writers.saved(book)


def _slides(pages: Pages) -> bytes:
    deck = pptx.Presentation()
    for page in pages:
        for at, block in enumerate(page):
            if isinstance(block, Heading) or not at:
                shapes, top = deck.slides.add_slide(deck.slide_layouts[5]).shapes, 110
            height = 24 * (1 if isinstance(block, str) else len(block))
            box = Pt(30), Pt(top), Pt(660), Pt(height)
            if isinstance(block, Heading):
                shapes.title.text = block
            elif isinstance(block, str):
                shapes.add_textbox(*box).text = block
            else:
                table = shapes.add_table(len(block), len(block[0]), *box).table
                for cell, text in zip(table.iter_cells(), chain(*block), strict=True):
                    cell.text = text
            top += height + 6
    return writers.saved(deck)


def _json(pages: Pages) -> bytes:
    def value(block: Block) -> object:
        if isinstance(block, str):
            return block
        if len(block[0]) == 2 and len(dict.fromkeys(row[0] for row in block)) == len(block):
            return {label: _typed(text) for label, text in block}
        return [[_typed(cell) for cell in row] for row in block]

    blocks = [block for page in pages for block in page]
    sections: dict[str, list[object]] = {}
    for is_heading, group in groupby(blocks, key=lambda block: isinstance(block, Heading)):
        if is_heading:
            section = sections.setdefault(", ".join(map(str, group)), [])
        else:
            section += map(value, group)
    return json.dumps(sections, default=str, indent=2).encode()


def _attached(pages: Pages) -> bytes:
    message = writers.mail("Hi all,\n\nThe report is attached.\n\nAnn")
    message.add_attachment(_workbook(pages), "application", "octet-stream", filename="report.xlsx")
    return message.as_bytes()


WRITERS: dict[str, Writer] = {
    "docx": _in_one(writers.as_docx),
    "xlsx": _workbook,
    "pptx": _slides,
    "pdf": _pdf,
    "unruled.pdf": lambda pages: _pdf(pages, ruled=False),
    "csv": _in_one(writers.as_csv),
    "semicolons.csv": _in_one(writers.as_european_csv),
    "tsv": _in_one(writers.as_unicode_text),
    "html": _in_one(writers.as_html),
    "md": _in_one(writers.as_markdown),
    "txt": _in_one(writers.as_text),
    "json": _json,
    "eml": _in_one(writers.as_mail),
    "attached.eml": _attached,
}
CONVERTED = {"doc": "docx", "odt": "docx", "rtf": "docx", "xls": "xlsx", "ods": "xlsx"}
"""What LibreOffice writes, and from which format."""


def convert(paths: Sequence[Path], ending: str, profile: Path) -> None:
    """Each is saved beside itself."""
    options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", ending]
    command = ["soffice", *options, "--outdir", *map(str, [paths[0].parent, *paths])]
    subprocess.run(command, check=True, capture_output=True)
