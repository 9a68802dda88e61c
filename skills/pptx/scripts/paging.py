"""Sizing a table for its slide, and parting one that is too long."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pptx.util import Pt

from dabhand_kit.outline.emphasis import plain
from dabhand_kit.outline.model import Table
from layouts import Box
from measuring import LINE, lines_of, widest_word, width_of

_SIZES, _USUAL_SIZE = (18, 16, 14, 12, 11, 10), 14
ACROSS, DOWN = 8, 5
"""A cell's margins."""


@dataclass(frozen=True)
class Page:
    table: Table
    size: int
    widths: list[float]

    def heights(self) -> list[float]:
        bold = (self.table.header, self.table.total)
        return [row_height(r, self.widths, self.size, bold=r in bold) for r in self.table.all_rows]


def pages_of(table: Table, box: Box) -> list[Page]:
    room = box.height / Pt(1)
    options = [
        Page(table, size, w) for size in _SIZES if (w := _widths(table, size, box.width / Pt(1)))
    ]
    whole = (
        page
        for page in options
        if sum(page.heights()) <= room and page.size >= min(12, options[0].size)
    )
    if page := next(whole, None):
        return [page]
    for page in (page for page in options if page.size <= _USUAL_SIZE):
        header, *heights = page.heights()
        if header + max(heights, default=0) <= room:
            return [replace(page, table=part) for part in parts_of(table, heights, room - header)]
    raise ValueError("The table does not fit on a slide. Choose fewer columns, or shorter text.")


def parts_of(table: Table, heights: list[float], room: float) -> Iterator[Table]:
    """As few as will do, and as even. `heights` are of all rows but the header."""
    fewest = len(_breaks(heights, room))
    limits = (min(limit, room) for limit in range(1, int(room) + 2))
    evenest = next(b for limit in limits if len(b := _breaks(heights, limit)) <= fewest)
    for start, end in zip(evenest, [*evenest[1:], None], strict=True):
        yield replace(table, rows=table.rows[start:end], total=table.total if end is None else None)


def row_height(cells: list[str], widths: list[float], size: float, *, bold: bool) -> float:
    lines = (
        lines_of(plain(c), size, w - 2 * ACROSS, bold) for c, w in zip(cells, widths, strict=True)
    )
    return max(lines) * size * LINE + 2 * DOWN


def _widths(table: Table, size: int, room: float) -> list[float] | None:
    """Text may wrap, but no word may, unless it is as long as an address."""
    columns = [[*map(plain, cells)] for cells in zip(*table.all_rows, strict=True)]
    least = [
        min(max(widest_word(c, size, True) for c in cells), 16 * size) + 2 * ACROSS + 1
        for cells in columns
    ]
    most = [max(width_of(c, size, True) for c in cells) + 2 * ACROSS + 1 for cells in columns]
    if sum(least) > room:
        return None
    if sum(most) <= room:
        return [width * room / sum(most) for width in most]
    wants = [(high - low) ** 0.5 for low, high in zip(least, most, strict=True)]
    return [
        low + (room - sum(least)) * want / sum(wants)
        for low, want in zip(least, wants, strict=True)
    ]


def _breaks(heights: list[float], room: float) -> list[int]:
    starts, used = [0], 0.0
    for number, height in enumerate(heights):
        if used and used + height > room:
            starts, used = [*starts, number], 0
        used += height
    return starts
