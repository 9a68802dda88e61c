"""Native tables. One that is too long for its slide goes on over the next."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from colours import on_accent, paint
from dabhand_kit import figures
from dabhand_kit.outline.columns import columns_of
from dabhand_kit.outline.emphasis import plain
from dabhand_kit.outline.model import Table
from dabhand_kit.outline.parsing import parse_table, text
from dabhand_kit.records.loading import load
from dabhand_kit.workbook.display import shown
from deck import Deck, Shape, Slide
from layouts import Box
from measuring import LINE, lines_of, widest_word, width_of
from text import Point, write_frame

_MOST_ROWS = 500
_SIZES, _USUAL_SIZE = (18, 16, 14, 12, 11, 10), 14
_ACROSS, _DOWN = 8, 5
"""A cell's margins."""
_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_ALIGNMENTS = {"left": PP_ALIGN.LEFT, "center": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}


def table_of(
    deck: Deck,
    data: Any = None,
    formats: dict[str, str] | None = None,
    header: Any = None,
    rows: Any = None,
    total: Any = None,
    align: Any = None,
) -> Table:
    """With `data`, `total` names the columns to add up."""
    if data is not None:
        records = load(data)
        deck.notes += records.notes
        given = {records.column(name).name: code for name, code in (formats or {}).items()}
        summed = {records.column(name).name for name in total or ()}
        columns = []
        for column in records.columns:
            added = (
                sum(v for v in column.values if isinstance(v, Decimal))
                if column.name in summed
                else None
            )
            values = [column.name, *column.values, added]
            columns.append(
                [
                    re.sub(r"([*\\])", r"\\\1", shown(v, given.get(column.name, column.format)))
                    for v in values
                ]
            )
        header, *rows, last = map(list, zip(*columns, strict=True))
        total = [last[0] or "Total", *last[1:]] if summed else None
    if not isinstance(header, list) or not isinstance(rows, list):
        raise ValueError("A table needs `data`, or else `header` and `rows`.")
    if len(rows) > _MOST_ROWS:
        raise ValueError(
            f"{len(rows):,} rows are too many for slides. Summarise them, or make a workbook."
        )
    table = parse_table({"header": header, "rows": rows, "total": total, "align": align})
    header, *rows = ([figures.preview(text(cell)) for cell in row] for row in table.all_rows)
    total = rows.pop() if table.total else None
    return Table(header, rows, total, [column.alignment for column in columns_of(table)])


@dataclass(frozen=True)
class Page:
    table: Table
    size: int
    widths: list[float]

    def heights(self) -> list[float]:
        rows = self.table.all_rows
        return [
            row_height(
                row,
                self.widths,
                self.size,
                bold=row is self.table.header or row is self.table.total,
            )
            for row in rows
        ]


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
    least = len(_breaks(heights, room))
    evenest = next(
        b
        for r in range(1, int(room) + 2)
        if len(b := _breaks(heights, min(r, room))) <= least
        and r >= min(max(heights, default=0), room)
    )
    for start, end in zip(evenest, [*evenest[1:], None], strict=True):
        yield replace(table, rows=table.rows[start:end], total=table.total if end is None else None)


def row_height(cells: list[str], widths: list[float], size: float, *, bold: bool) -> float:
    lines = (
        lines_of(plain(c), size, w - 2 * _ACROSS, bold) for c, w in zip(cells, widths, strict=True)
    )
    return max(lines) * size * LINE + 2 * _DOWN


def add_table(slide: Slide, page: Page, box: Box, ink: Any) -> Shape:
    rows, heading = page.table.all_rows, on_accent(slide)
    shape = slide.shapes.add_table(len(rows), len(page.widths), *box)
    table = shape.table
    table._tbl.tblPr.find("{*}tableStyleId").text, table.horz_banding = _NO_STYLE, False
    table.last_row = bool(page.table.total)
    for column, width in zip(table.columns, page.widths, strict=True):
        column.width = Pt(width)
    spare = min((box.height / Pt(1) - sum(page.heights())) / len(rows), page.size * 0.8)
    for row, texts, height in zip(table.rows, rows, page.heights(), strict=True):
        row.height, is_header = Pt(height + spare), texts is page.table.header
        for cell, words, alignment in zip(row.cells, texts, page.table.align or (), strict=True):
            cell.margin_left = cell.margin_right = Pt(_ACROSS)
            cell.margin_top = cell.margin_bottom = Pt(_DOWN)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell._tc.tcPr.append(deepcopy(_RULE))
            write_frame(cell.text_frame, [Point(words)])
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = _ALIGNMENTS[alignment]
            for run in paragraph.runs:
                run.font.size = Pt(page.size)
                run.font.bold = run.font.bold or is_header or texts is page.table.total
                paint(run.font, heading if is_header else ink)
            if not words:  # An empty cell is as high as the text that would be typed in it.
                paragraph._p.get_or_add_endParaRPr().set("sz", str(page.size * 100))
            if is_header:
                cell.fill.solid()
                cell.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    return shape


def _widths(table: Table, size: int, room: float) -> list[float] | None:
    """Text may wrap, but no word may, unless it is as long as an address."""
    columns = [[*map(plain, cells)] for cells in zip(*table.all_rows, strict=True)]
    least = [
        min(max(widest_word(c, size, True) for c in cells), 16 * size) + 2 * _ACROSS + 1
        for cells in columns
    ]
    most = [max(width_of(c, size, True) for c in cells) + 2 * _ACROSS + 1 for cells in columns]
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


_RULE = parse_xml(
    f'<a:lnB {nsdecls("a")} w="9525"><a:solidFill><a:srgbClr val="C4CBD2"/></a:solidFill></a:lnB>'
)
