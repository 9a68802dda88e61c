"""New rows for a table that is there already, in the look that it has."""

import re
from copy import deepcopy
from typing import Any

from pptx.util import Pt

from copying import copy_of
from dabhand_kit.options import call
from dabhand_kit.outline.model import Table
from dabhand_kit.placeholders import PLACEHOLDER, column_named
from dabhand_kit.records.finding import TOTAL
from deck import Deck, Shape, Slide, kind_of, shapes_of
from layouts import Box
from paging import pages_of, parts_of, row_height
from table_data import table_of
from tables import ALIGNMENTS
from text import Point, write_frame

_ANY_HEIGHT = Pt(100_000)


def set_table(deck: Deck, slide: Any, table: Any, shape: Any = None) -> None:
    found = deck.shape(slide, shape, "table")
    grid, old = found.table, _texts(found)
    if isinstance(table, dict) and "rows" in table:
        table = {"header": old[0], **table}
    content: Table = call(table_of, table, deck)
    if len(content.header) != len(grid.columns):
        _set_columns(found, content)
    last = grid._tbl.tr_lst[-1]
    had_total = len(old) > 2 and (grid.last_row or TOTAL.fullmatch(old[-1][0].strip()))
    if len(old) == 1:
        last.addnext(_copy(last))
    if content.total and not had_total:
        last.addnext(_copy(last))
    elif had_total and not content.total:
        grid._tbl.remove(last)
        deck.notes.append(f"The table on slide {slide} had a total row, and was given none.")
    grid.last_row = bool(content.total)
    _write_row(grid.rows[0], content.header)
    if content.total:
        _write_row(grid.rows[len(grid.rows) - 1], content.total)
    _refill(deck, found, range(1, len(grid.rows) - bool(content.total)), content.rows)


def repeat_row(deck: Deck, slides: list[Slide], name: str, data: Any) -> None:
    """Repeat the row that has the most placeholders for the list's columns."""
    records = table_of(deck, data)

    def column(found: re.Match[str]) -> int | None:
        return column_named(found, name, records.header)

    def marks(row: list[str]) -> int:
        return sum(column(found) is not None for found in PLACEHOLDER.finditer("\n".join(row)))

    def filled(cell: str, record: list[str]) -> str:
        return PLACEHOLDER.sub(lambda m: m[0] if (n := column(m)) is None else record[n], cell)

    tables = [s for slide in slides for s in shapes_of(slide) if kind_of(s) == "table"]
    shape = max(tables, key=lambda table: max(map(marks, _texts(table))), default=None)
    rows = _texts(shape) if shape else [[]]
    if not marks(pattern := max(rows, key=marks)):
        raise ValueError(f"No table has a row of placeholders for '{name}'. Use `set_table`.")
    first = rows.index(pattern)
    end = next((n for n in range(first, len(rows)) if rows[n] != pattern), len(rows))
    _refill(deck, shape, range(first, end), [[filled(c, r) for c in pattern] for r in records.rows])


def _refill(deck: Deck, shape: Shape, body: range, rows: list[list[str]]) -> None:
    """The rows of `body` give way. What does not fit goes on copies of the slide."""
    old, widths = [*shape.table.rows], [column.width.pt for column in shape.table.columns]
    size = _size_of(old[body.start])
    heights = [row_height(row, widths, size, bold=False) for row in rows]
    above, below = (
        sum(row.height.pt for row in some) for some in (old[: body.start], old[body.stop :])
    )
    room = _room(deck, shape) / Pt(1) - above
    # Rows stay as roomy as they were, unless that alone would take another slide.
    roomy = [max(height, old[body.start].height.pt) for height in heights]
    heights = roomy if sum(roomy) + below <= room else heights
    needed = [*heights[:-1], sum(heights[-1:]) + below]
    parts = [*parts_of(Table([], rows), needed, max(room, 1))]
    slides = [shape.part.slide]
    for _ in parts[1:]:
        slides.append(copy_of(deck, slides[0], after=slides[-1]))
        deck.notes.append(f"A table was too long for its slide, and runs over {len(parts)} slides.")
    for slide, part in zip(slides, parts, strict=True):
        own = next(other for other in shapes_of(slide) if other.shape_id == shape.shape_id)
        _replace_rows(own.table, body, len(part.rows), keeps_end=slide is slides[-1])
        for row, texts in zip([*own.table.rows][body.start :], part.rows, strict=False):
            _write_row(row, texts)
            row.height = Pt(heights.pop(0))


def _replace_rows(table: Any, body: range, count: int, *, keeps_end: bool) -> None:
    """Two rows are the pattern, since they may be banded by hand."""
    old = table._tbl.tr_lst
    for number in range(count):
        old[body.start].addprevious(_copy(old[body[number % min(len(body), 2)]]))
    for row in old[body.start : body.stop if keeps_end else None]:
        table._tbl.remove(row)
    table.last_row = table.last_row and keeps_end


def _write_row(row: Any, texts: list[str]) -> None:
    for cell, words in zip(row.cells, texts, strict=True):
        if words != cell.text:
            write_frame(cell.text_frame, [Point(words)])


def _set_columns(shape: Shape, content: Table) -> None:
    """Other columns need widths and alignments of their own, and may need smaller type."""
    table, count = shape.table, len(content.header)
    page = pages_of(content, Box.of(shape)._replace(height=_ANY_HEIGHT))[0]
    size = Pt(min(page.size, _size_of(table.rows[len(table.rows) - 1])))
    for holder in [table._tbl.tblGrid, *table._tbl.tr_lst]:
        cells = [*holder.iterchildren("{*}gridCol", "{*}tc")]
        for extra in cells[count:]:
            holder.remove(extra)
        for _ in range(count - len(cells)):
            cells[-1].addnext(_copy(cells[-1]))
    for number, (width, alignment) in enumerate(zip(page.widths, content.align or (), strict=True)):
        table.columns[number].width = Pt(width)
        for paragraph in (row.cells[number].text_frame.paragraphs[0] for row in table.rows):
            paragraph.alignment = ALIGNMENTS[alignment]
            for run in paragraph.runs or [paragraph.add_run()]:
                run.font.size = size


def _size_of(row: Any) -> float:
    return max(map(int, row._tr.xpath(".//@sz")), default=1800) / 100


def _room(deck: Deck, shape: Shape) -> int:
    """Down to whatever is under it."""
    box = Box.of(shape)
    under = (
        other.top
        for other in map(Box.of, shape.part.slide.shapes)
        if other.top >= box.top + box.height and -other.width < other.left - box.left < box.width
    )
    return int(max(min([deck.file.slide_height * 92 // 100, *under]) - box.top, box.height))


def _texts(shape: Shape) -> list[list[str]]:
    return [[cell.text for cell in row.cells] for row in shape.table.rows]


def _copy(element: Any) -> Any:
    """Without the id that PowerPoint gives each row and column."""
    copy = deepcopy(element)
    for extension in copy.findall("{*}extLst"):
        copy.remove(extension)
    return copy
