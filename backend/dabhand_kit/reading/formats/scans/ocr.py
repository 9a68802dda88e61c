"""A picture of a page as lines and rows. The engine is an extra, so it is imported late."""

import os
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from itertools import groupby
from statistics import median

from PIL import Image

from dabhand_kit.job import HURRIED, NeedsTime, job
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.columns import Piece, aligned
from dabhand_kit.reading.formats.lines import Lines
from dabhand_kit.reading.formats.page_lines import (
    TextLine,
    with_cells_unwrapped,
    with_margins_apart,
)
from dabhand_kit.reading.formats.scans.phrases import UNCLEAR, Phrase, cells_of, without_numbers

LONGEST_SIDE = 2400
"""In pixels: about 200 to the inch."""
HOW_TO_INSTALL = (
    "Use the original, or have the `ocr` extra installed: run `make ocr` in Dabhand's folder, "
    "or with containers set DABHAND_SANDBOX_IMAGE=ocr."
)

_MOST_PAGES = 50
_FEWEST_CHARACTERS = 4
"""The engine sees a letter or two in any blot."""
_HEADING_SIZE = 1.3


def is_installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


@job
def installed() -> bool:
    return is_installed()


def expect(pages: int) -> None:
    """Say how many pages there are before the first is read, so that a refusal is quick."""
    if pages > _MOST_PAGES:
        raise Unreadable(
            f"has {pages} scanned pages, and at most {_MOST_PAGES} can be read. Split it up."
        )
    if pages and HURRIED in os.environ:
        raise NeedsTime


def read_page(page: Image.Image, place: str, lines: Lines) -> None:
    from dabhand_kit.reading.formats.scans.engine import recognise

    try:
        sheet = recognise(page)
    except Exception as error:
        raise Unreadable(
            f"is a scan that OCR failed on at {place}, perhaps for want of memory. "
            "Use the original, or have DABHAND_SANDBOX_MEMORY_MB raised."
        ) from error
    if sum(len(x.text.replace(UNCLEAR, "")) for x in sheet.phrases) < _FEWEST_CHARACTERS:
        return
    found = with_margins_apart([*_text_lines(sheet.phrases)], sheet.height)
    usual_size = median(line.size for line in found)
    number = 0
    for is_table, group in groupby(with_cells_unwrapped(found), lambda x: len(x.pieces) > 1):
        run, table = _under_own_headings([*group]), lines.new_table() if is_table else None
        for line, cells in zip(run, aligned([line.pieces for line in run]), strict=True):
            locator, before = f"{place}, line {(number := number + 1)}", len(lines.kept)
            if table:
                lines.add_row(locator, cells, table)
            else:
                lines.add_text(locator, cells[0], heading=line.size > usual_size * _HEADING_SIZE)
            box = sheet.as_shown(
                line.pieces[0].left, line.top, line.pieces[-1].right, line.top + line.size
            )
            lines.kept[before:] = [replace(x, ocr=True, box=box) for x in lines.kept[before:]]


def _under_own_headings(run: list[TextLine]) -> list[TextLine]:
    """Where "Last week" and "This week" ran together, it is not known which number is which."""
    first, *rows = run
    headings = [x for x in first.pieces if without_numbers(x.text) == x.text]
    if len(first.pieces) < 2 or len(headings) < len(first.pieces):
        return run
    for heading in headings:
        for index, row in enumerate(rows):
            under = [x for x in row.pieces if x.left < heading.right and heading.left < x.right]
            if len(under) > 1:
                masked = {x: replace(x, text=without_numbers(x.text)) for x in under}
                rows[index] = replace(row, pieces=[masked.get(x, x) for x in row.pieces])
    return [first, *rows]


def _text_lines(phrases: list[Phrase]) -> Iterator[TextLine]:
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda each: each.middle):
        if rows and _is_beside(phrase, rows[-1]):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    for row in rows:
        pieces = [Piece(x.left, x.right, x.text) for x in cells_of(row)]
        top = min(phrase.top for phrase in row)
        yield TextLine(top, max(phrase.bottom for phrase in row) - top, pieces)


def _is_beside(phrase: Phrase, row: list[Phrase]) -> bool:
    tallest = max(each.height for each in (*row, phrase))
    return abs(phrase.middle - median(each.middle for each in row)) < tallest / 2
