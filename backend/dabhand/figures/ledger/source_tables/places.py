"""Where in its source tables a figure was worked out from, for its trail."""

from collections.abc import Sequence
from itertools import groupby

from pydantic import BaseModel

from dabhand.figures.ledger.figure import Figure, Source
from dabhand.figures.ledger.source_tables.loaded import Loaded
from dabhand.figures.ledger.source_tables.queries import Query
from dabhand.figures.ledger.source_tables.selection import EVERY_ROW
from dabhand.wording import counted, listed, shortened

_MOST_STRETCHES = 2000
_MOST_QUOTES = 50


class Cells(BaseModel):
    """The cells of one source table that a figure was worked out from."""

    file: str
    sha256: str
    locator: str
    sheet: str | None
    columns: list[int]
    """From 1."""
    rows: list[tuple[int, int]]
    """The first and last of each stretch that counted, from 1. Only the first 2,000 stretches."""
    quotes: list[str]
    """For a file that is no grid, in place of `rows`: the words of the first rows that counted."""
    counted: int
    of: int


def cells_of(query: Query, table: Loaded, source: Source) -> Cells:
    contents, columns = table.contents, table.columns_in(query.of)
    rows = _counted(query, table)
    ends = (query.row, query.row) if query.measure == "cell" else (0, -1)
    quoted = rows[:_MOST_QUOTES] if contents.locators else []
    return Cells(
        file=source.file,
        sha256=source.sha256,
        locator=contents.area(columns, *ends),
        sheet=contents.sheet,
        columns=[column.number for column in columns or contents.columns],
        rows=[] if contents.locators else _stretches([contents.rows[row] for row in rows]),
        quotes=[_quote(table, row) for row in quoted],
        counted=len(rows),
        of=len(contents.rows),
    )


def source_of_cell(query: Query, table: Loaded, source: Source) -> Source:
    columns = table.columns_in(query.of)
    place = {
        "locator": table.contents.area(columns, query.row, query.row),
        "quote": _quote(table, query.row),
        "cell": columns[0].number - 1,
    }
    return source.model_copy(update=place)


def behind(query: Query, table: Loaded, figure: Figure) -> list[str]:
    """In a report that Dabhand made: the figures that were written in the cells that counted."""
    if not (figure.table and figure.formula):
        return []
    names = [column.name for column in table.columns_in(query.of)]
    cells = (f"{row}, {name}" for row in _counted(query, table) for name in names)
    earlier, operands = figure.table.earlier, figure.operands
    return [*dict.fromkeys(operands[n] for cell in cells for n in earlier.get(cell, ()))]


def extent(cells: Sequence[Cells]) -> str:
    """Such as "212 of 5,000 rows of tickets.csv, D2:D5001"."""
    some, every = sum(one.counted for one in cells), sum(one.of for one in cells)
    rows = f"{some:,} of " * (some < every) + counted(every, "row")
    if len(cells) == 1:
        return f"{rows} of {cells[0].file}, {cells[0].locator}"
    return f"{rows} of {listed([*dict.fromkeys(one.file for one in cells)], 3)}"


def _counted(query: Query, table: Loaded) -> list[int]:
    rows = [query.row] if query.measure == "cell" else table.select(query.where)
    if query.of == EVERY_ROW:
        return rows
    values = table.cells(query.of)
    return [row for row in rows if values[row] is not None]


def _quote(table: Loaded, row: int) -> str:
    return shortened(" | ".join(table.contents.texts_of(row)).rstrip(" |"), 1000)


def _stretches(numbers: Sequence[int]) -> list[tuple[int, int]]:
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    stretches = ([number for _, number in run] for _, run in runs)
    return [(stretch[0], stretch[-1]) for stretch in stretches][:_MOST_STRETCHES]
