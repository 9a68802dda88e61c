"""Collecting a document's lines, so that every format tidies and numbers them alike."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace

from dabhand_kit.reading.document import CELL_SEPARATOR, Document, Line, NotADocument, Unreadable

ReadFile = Callable[[bytes, str], Document]

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
"""For raised digits, so that 48 with footnote 2 does not become 482."""

_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，：－％", "0123456789.,:-%")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


class Lines:
    def __init__(self, *, wants_ocr: bool = True) -> None:
        self.wants_ocr = wants_ocr
        self.kept: list[Line] = []
        self.unread: list[str] = []
        self._tables = 0
        self._gap = False

    def new_table(self) -> int:
        self._tables += 1
        return self._tables

    def add_text(
        self, locator: str, text: str, *, heading: bool = False, level: int = 0, indent: int = 0
    ) -> None:
        text = tidy(text)
        if text:
            self.kept.append(
                Line(
                    locator, text, heading=heading, after_gap=self._gap, level=level, indent=indent
                )
            )
        self._gap = not text

    def add_row(self, locator: str, cells: Iterable[str], table: int) -> None:
        row = [_cell(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            text = CELL_SEPARATOR.join(row)
            self.kept.append(Line(locator, text, tuple(row), table, after_gap=self._gap))
        self._gap = not row

    def add_file(self, kind: str, name: str, content: bytes, read: ReadFile) -> None:
        """An email's attachment, or a zip's file. If it cannot be read, a line says why."""
        place = f"{kind} {name}"
        try:
            inner = read(content, name)
        except NotADocument:
            return
        except Unreadable as error:
            self.add_text(place, f"[The {place} {error}]")
            self.unread.append(f"has the {place}, which {error}")
            return
        self.add_text(place, "Attachment" if kind == "attachment" else f"[{place}]", heading=True)
        self.unread += (f"has the {place}, which {reason}" for reason in inner.unread)
        numbers = dict.fromkeys(line.table for line in inner.lines)
        tables = {table: table and self.new_table() for table in numbers}
        self.kept += (
            replace(line, locator=f"{place}, {line.locator}", table=tables[line.table])
            for line in inner.lines
        )


def tidy(text: str) -> str:
    """With no invisible characters, and one ordinary space for each run of any kind."""
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_FULL_WIDTH)
    return " ".join(text.split())


def _cell(text: str) -> str:
    # Joined by a space, "12" above "345" would read as twelve thousand.
    if "\n" in text:
        text = re.sub(r"(?<=\d)\s*+(?<=\n)(?=\d{3}\b|[^\W\d][^\n:]{0,60}:)", "; ", text)
    return tidy(text)
