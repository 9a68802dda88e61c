"""PDFs that hold text, with their tables, whether ruled or only lined up."""

import io
import math
from itertools import count, groupby, pairwise
from statistics import median, mode
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.page import Page
from pdfplumber.table import Table
from pdfplumber.utils.clustering import cluster_objects
from pdfplumber.utils.exceptions import PdfminerException

from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.columns import Piece, aligned
from dabhand_kit.reading.formats.direction import RIGHT_TO_LEFT, as_read
from dabhand_kit.reading.formats.lines import SUPERSCRIPTS, Lines
from dabhand_kit.reading.formats.page_lines import (
    TextLine,
    with_cells_unwrapped,
    with_margins_apart,
)
from dabhand_kit.reading.formats.scans.pdf_pages import Scans

_COLUMN_GAP = 0.7
"""In heights of the type: a space is about 0.3, and 0.6 in a typewriter face."""
_HEADING_SIZE = 1.15
_BULLETS = ("(cid:127)", "\uf0b7", "\uf0a7")


def read(data: bytes, lines: Lines) -> None:
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-2048:]:
        raise refusals.damaged()
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            scans = Scans(data, lines)
            for page in pdf.pages:
                with scans.noting(page):
                    _read_page(page, lines)
    except PdfminerException as error:
        if any(isinstance(cause, PDFEncryptionError) for cause in error.args):
            raise refusals.locked() from None
        raise
    scans.read()


def _read_page(page: Page, lines: Lines) -> None:
    place = f"page {page.page_number}"
    if not any(char["text"].strip() for char in page.chars):
        return
    page = _upright(page)
    watermark = _take_slanted(page.chars)
    _raise_superscripts(page.chars)
    _turn_ligatures(page.chars)
    body_size = median(char["size"] for char in page.chars)
    tables = [table for table in page.find_tables() if _is_a_grid(table)]
    blocks: list[Table | TextLine] = [*tables, *_text_lines(page, tables)]
    blocks.sort(key=lambda block: block.bbox[1] if isinstance(block, Table) else block.top)
    locators = (f"{place}, line {number}" for number in count(1))
    for lined_up, run in groupby(blocks, key=_is_lined_up):
        if lined_up:
            table = lines.new_table()
            for cells in aligned([line.pieces for line in run if isinstance(line, TextLine)]):
                lines.add_row(next(locators), cells, table)
            continue
        for block in run:
            if isinstance(block, Table):
                table = lines.new_table()
                for row in block.extract():
                    lines.add_row(next(locators), (as_read(cell or "") for cell in row), table)
            else:
                heading = block.size > body_size * _HEADING_SIZE
                lines.add_text(next(locators), block.pieces[0].text, heading=heading)
    if watermark:
        lines.add_text(next(locators), watermark)
    page.close()


def _angle(char: dict[str, Any]) -> int:
    across, up, *_ = char["matrix"]
    return round(math.degrees(math.atan2(up, across))) % 360


def _upright(page: Page) -> Page:
    """The page turned so that most of its text runs across."""
    turn = mode(map(_angle, page.chars))
    if turn not in (90, 180, 270):
        return page
    page.close()
    source = page.page_obj
    source.rotate = source.attrs["Rotate"] = (source.rotate + turn) % 360
    return Page(page.pdf, source, page.page_number, page.initial_doctop)


def _take_slanted(chars: list[dict[str, Any]]) -> str:
    """A watermark's letters would otherwise fall into the lines and cells that they cross."""
    slanted = [char for char in chars if 10 < _angle(char) % 90 < 80]
    if len(slanted) == len(chars):
        return ""
    chars[:] = [char for char in chars if not 10 < _angle(char) % 90 < 80]
    return "".join(char["text"] for char in slanted)


def _is_lined_up(block: Table | TextLine) -> bool:
    return isinstance(block, TextLine) and len(block.pieces) > 1


def _is_a_grid(table: Table) -> bool:
    """Not a frame or a shaded band, whose text is better read by its gaps."""
    rows = table.extract()
    return len(rows) > 1 and any(sum(map(bool, row)) > 1 for row in rows)


def _raise_superscripts(chars: list[dict[str, Any]]) -> None:
    for before, char in pairwise(chars):
        lift = (before["bottom"] - char["bottom"]) / (before["size"] or 1)
        if char["size"] < before["size"] * 0.9 and 0.2 < lift < 0.8:
            char["text"] = char["text"].translate(SUPERSCRIPTS)


def _turn_ligatures(chars: list[dict[str, Any]]) -> None:
    """Their letters alone come in reading order, and `as_read` will turn the whole line."""
    for char in chars:
        if RIGHT_TO_LEFT.match(char["text"]):
            char["text"] = char["text"][::-1]


def _text_lines(page: Page, tables: list[Table]) -> list[TextLine]:
    cells = [[table.bbox] if _is_full(table) else table.cells for table in tables]
    boxes = [box for each in cells for box in each]
    words = [
        word
        for word in page.extract_words(x_tolerance_ratio=0.15)
        if not any(_holds(box, word) for box in boxes)
    ]
    found = [
        _text_line(sorted(row, key=lambda word: word["x0"]))
        for row in cluster_objects(words, "bottom", 3)
    ]
    return list(with_cells_unwrapped(with_margins_apart(found, page.height)))


def _is_full(table: Table) -> bool:
    """Text in the hole of a partly ruled table is in none of its cells, and must not be lost."""
    left, top, right, bottom = table.bbox
    covered = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in table.cells)
    return covered >= (right - left) * (bottom - top) * 0.999


def _holds(box: tuple[float, float, float, float], word: dict[str, Any]) -> bool:
    x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
    return bool(box[0] <= x <= box[2] and box[1] <= y <= box[3])


def _text_line(words: list[dict[str, Any]]) -> TextLine:
    size = median(word["height"] for word in words)
    groups: list[list[dict[str, Any]]] = []
    for word in words:
        if word["text"] in _BULLETS:
            word["text"] = "•"
        after_bullet = len(groups) == 1 and groups[0][-1]["text"] in ("•", "-", "–")
        if groups and (after_bullet or word["x0"] - groups[-1][-1]["x1"] < size * _COLUMN_GAP):
            groups[-1].append(word)
        else:
            groups.append([word])
    pieces = [
        Piece(group[0]["x0"], group[-1]["x1"], as_read(" ".join(word["text"] for word in group)))
        for group in groups
    ]
    return TextLine(words[0]["top"], size, pieces)
