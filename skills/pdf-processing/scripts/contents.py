"""Reading one PDF, and saying what in it a person should look at."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import pdfplumber
from pdfplumber.page import Page

from checks import check
from dabhand_kit.pdf.opening import pdf_within
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.values import decimal_mark_of
from tables import Row, arrange

MOST_PAGES = 500

_GARBLED = re.compile(r"\(cid:\d+\)|[\ufffd■]")
_A_STAMP = 60
"""Scanners print about this many letters on a page that is otherwise a picture."""


@dataclass
class Contents:
    file: str
    rows: list[Row] = field(default_factory=list)
    pages: int = 0
    tables: int = 0
    failure: str = ""
    """Why it could not be read, in words that follow its name."""
    copy_of: str = ""

    @property
    def problems(self) -> list[str]:
        return [f"page {row.page}: {problem}" for row in self.rows for problem in row.problems]

    @property
    def status(self) -> str:
        if self.failure:
            return "failed"
        return "copy" if self.copy_of else "review" if self.problems else "ok"


def read(file: str, content: bytes) -> Contents:
    try:
        return _read(file, pdf_within(content))
    except Unreadable as error:
        return Contents(file, failure=str(error))


def _read(file: str, content: bytes) -> Contents:
    try:
        pages = pdfplumber.open(io.BytesIO(content)).pages
    except Exception:
        read_document(content, file)  # It tells a locked file from a damaged one.
        raise Unreadable("is damaged. Save or download it again.") from None
    if len(pages) > MOST_PAGES:
        raise Unreadable(f"has {len(pages):,} pages, and {MOST_PAGES} is the most. Split it.")
    # A line whose place is a whole page stands in for a picture, and those are judged below.
    document = read_document(content, file, ocr=False)
    lines = [line for line in document.lines if "line" in line.locator]
    rows, tables = arrange(lines)
    mark = decimal_mark_of({cell for row in rows for cell in row.cells})
    for table in tables:
        check(table, decimal_mark_of({c for row in table.rows for c in row.cells}) or mark)
    for row in rows:
        if len(_GARBLED.findall(row.text)) > 1:
            row.problems.append("some letters cannot be read from their font")
    rows += _pages_without_text(pages, rows)
    return Contents(file, sorted(rows, key=lambda row: row.page), len(pages), len(tables))


def _pages_without_text(pages: Sequence[Page], rows: list[Row]) -> list[Row]:
    letters = Counter[int]()
    for row in rows:
        letters[row.page] += len(row.text)
    sparse = (page for page in pages if letters[page.page_number] < _A_STAMP)
    return [row for page in sparse for row in _judge(page, bool(letters[page.page_number]))]


def _judge(page: Page, has_text: bool) -> Iterator[Row]:
    pictured = sum(image["width"] * image["height"] for image in page.images)
    is_drawn_on = page.images or page.curves or len(page.rects) > 1
    page.close()
    if pictured > page.width * page.height * 0.7 or (is_drawn_on and not has_text):
        problem = "it is a scan or a picture, and was not read"
        yield Row(page.page_number, "", kind="picture", problems=[problem])
    elif not has_text:
        yield Row(page.page_number, "", kind="blank page")
