"""The figures behind a loaded table's cells, so that what is built from them can be traced."""

import re
from dataclasses import replace
from decimal import Decimal

from dabhand_kit import figures
from dabhand_kit.records.columns import Column
from dabhand_kit.records.finding import Table
from dabhand_kit.records.sources import text_of
from dabhand_kit.references import REFERENCE

MOST_TRACED_CELLS = 25_000


def filled_in(table: Table) -> Table:
    """With the value of each reference in its place."""

    def filled(cell: str) -> str:
        if "{{" not in cell:
            return cell
        if REFERENCE.fullmatch(cell):
            return text_of(figures.get(cell).value)
        return figures.preview(cell)

    header, *rows = ([*map(filled, row)] for row in [table.header, *table.rows])
    return replace(table, header=header, rows=rows)


def references_in(cells: list[str]) -> list[str | None]:
    return [cell if REFERENCE.fullmatch(cell) else None for cell in cells]


def with_cells_of(
    source: figures.Table, columns: list[Column], headings: dict[str, str]
) -> list[Column]:
    """`headings` has what `source` calls each. Past the limit, no cell is given a figure."""
    counts = {headings[c.name]: sum(map(_holds_figure, c.values)) for c in columns}
    if not 0 < sum(counts.values()) <= MOST_TRACED_CELLS:
        return columns
    rows = source[[heading for heading, count in counts.items() if count]].rows()
    cells = [
        [
            _if_alike(row.get(headings[column.name]), value)
            for row, value in zip(rows, column.values, strict=True)
        ]
        for column in columns
    ]
    figures.record(cell for of_column in cells for cell in of_column if cell is not None)
    return [
        replace(column, references=[None if cell is None else cell.ref() for cell in of_column])
        for column, of_column in zip(columns, cells, strict=True)
    ]


def _holds_figure(value: object) -> bool:
    return isinstance(value, Decimal) or (isinstance(value, str) and bool(re.search(r"\d", value)))


def _if_alike(cell: figures.Figure | None, value: object) -> figures.Figure | None:
    return cell if cell is not None and _holds_figure(value) and cell == value else None
