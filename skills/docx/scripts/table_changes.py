"""Changing a table's cells, rows and columns. New ones look like their neighbours."""

import re
from itertools import zip_longest
from typing import Any

from dabhand_kit.outline import parsing
from dabhand_kit.word.package import W
from dabhand_kit.word.structure import cells_of
from dabhand_kit.word.text import all_text, own_text, remove
from draft import Draft, Place
from grid import cell_at, spans
from removal import copy_of, take_out
from text import refill, reword

Named = int | str

_TOTAL = re.compile(r"\s*(grand |sub-?)?total|\s*all\b", re.IGNORECASE)


def set_cell(draft: Draft, table: Place, row: Named, column: Named, text: object) -> None:
    grid = draft.grid(table)
    _write(cell_at(grid.row(row), grid.column(column)), text, keeping=True)


def add_rows(draft: Draft, table: Place, rows: list[Any], after: Named | None = None) -> None:
    grid = draft.grid(table)
    old = grid.rows
    has_total = len(old) > 2 and _TOTAL.match(all_text(old[-1]))
    anchor = old[-2 if has_total else -1] if after is None else grid.row(after)
    model = old[min(max(old.index(anchor), 1), len(old) - 1)]
    for texts in reversed(rows):
        cells = cells_of(row := copy_of(model))
        if not isinstance(texts, list) or len(texts) != len(cells):
            raise ValueError(f"Each row must be a list of {len(cells)} cells.")
        for inherited in row.xpath("w:trPr/w:tblHeader | w:trPr/w:del | .//w:vMerge"):
            remove(inherited)
        for cell, text in zip(cells, texts, strict=True):
            _write(cell, text)
        anchor.addnext(row)


def drop_rows(draft: Draft, table: Place, rows: list[Named] | Named) -> None:
    grid = draft.grid(table)
    for row in dict.fromkeys(map(grid.row, rows if isinstance(rows, list) else [rows])):
        _hand_down_merged_cells(row)
        take_out([row])


def move_row(draft: Draft, table: Place, row: Named, after: Named) -> None:
    grid = draft.grid(table)
    grid.row(after).addnext(grid.row(row))


def add_column(draft: Draft, table: Place, cells: list[Any], after: Named | None = None) -> None:
    grid = draft.grid(table)
    rows, columns, width = grid.rows, grid.columns, grid.width
    if not isinstance(cells, list) or len(cells) != len(rows):
        raise ValueError(f"`cells` must be a list of {len(rows)}, with the heading first.")
    at = len(columns) - 1 if after is None else grid.column(after)
    for row, text in zip(rows, cells, strict=True):
        cell = cell_at(row, at)
        if cell.grid_span > 1 and not parsing.text(text):
            cell.grid_span += 1
        else:
            cell.addnext(new := copy_of(cell))
            new.grid_span, new.vMerge = 1, None
            _write(new, text)
    columns[at].addnext(added := copy_of(columns[at]))
    added.set(f"{W}w", str(width // len(columns)))
    grid.fit(width)


def drop_column(draft: Draft, table: Place, column: Named) -> None:
    grid = draft.grid(table)
    at, width = grid.column(column), grid.width
    if len(grid.columns) == 1:
        raise ValueError("That is its only column. Drop the table.")
    for row in grid.rows:
        if (cell := cell_at(row, at)).grid_span > 1:
            cell.grid_span -= 1
        else:
            take_out([cell if len(cells_of(row)) > 1 else row])
    remove(grid.columns[at])
    grid.fit(width)


def _hand_down_merged_cells(row: Any) -> None:
    """A cell that runs down several rows keeps its text in the first."""
    if (below := next(row.itersiblings(f"{W}tr"), None)) is not None:
        for cell, start, _ in spans(row):
            if cell.vMerge == "restart" and (heir := cell_at(below, start)).vMerge == "continue":
                heir.getparent().replace(heir, copy_of(cell))


def _write(cell: Any, text: object, keeping: bool = False) -> None:
    """Each line takes the look of the paragraph that was in its place."""
    paragraphs = list(cell.iter(f"{W}p"))
    for paragraph, line in zip_longest(
        paragraphs, parsing.text(text).split("\n", len(paragraphs) - 1)
    ):
        if line is None:
            take_out([paragraph])
        elif keeping:
            reword(paragraph, 0, len(own_text(paragraph)), line)
        else:
            refill(paragraph, line)
