"""A table's rows and columns, counted from 1 as they were when it was first looked at."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from dabhand_kit import figures
from dabhand_kit.word.package import W
from dabhand_kit.word.structure import cells_of, rows_of, setting
from dabhand_kit.word.text import all_text


class Grid:
    def __init__(self, table: Any) -> None:
        self._table = table
        self._first_rows, self._first_columns = self.rows, self.columns

    @property
    def rows(self) -> list[Any]:
        return rows_of(self._table)

    @property
    def columns(self) -> list[Any]:
        return list(self._table.findall(f"{W}tblGrid/{W}gridCol"))

    @property
    def width(self) -> int:
        return sum(map(_width, self.columns))

    def row(self, named: int | str) -> Any:
        """By its number, or by its first cell's text."""
        return _pick(named, self._first_rows, {row: cells_of(row)[0] for row in self.rows}, "row")

    def column(self, named: int | str) -> int:
        """Where it now is, from 0. It is named by its number, or by its heading."""
        header = self.rows[0]
        headings = {column: cell_at(header, at) for at, column in enumerate(self.columns)}
        return self.columns.index(_pick(named, self._first_columns, headings, "column"))

    def fit(self, width: int) -> None:
        now = self.width or 1
        widths = [_width(column) * width // now for column in self.columns]
        for column, twips in zip(self.columns, widths, strict=True):
            column.set(f"{W}w", str(twips))
        for cell, start, end in (span for row in self.rows for span in spans(row)):
            if (size := cell.find(f"{W}tcPr/{W}tcW")) is not None and width:
                size.attrib.update({f"{W}w": str(sum(widths[start:end])), f"{W}type": "dxa"})


def spans(row: Any) -> list[tuple[Any, int, int]]:
    """Each cell, with the columns that it starts at and ends before."""
    cells: list[Any] = cells_of(row)
    skipped = int(setting(row, "trPr/gridBefore") or 0)
    edges = list(accumulate((cell.grid_span for cell in cells), initial=skipped))
    return list(zip(cells, edges, edges[1:], strict=False))


def cell_at(row: Any, column: int) -> Any:
    return next((cell for cell, _, end in spans(row) if column < end), cells_of(row)[-1])


def _pick(named: int | str, numbered: Sequence[Any], labelled: dict[Any, Any], what: str) -> Any:
    wanted = str(named).casefold().split()
    found = [
        one
        for one, cell in labelled.items()
        if figures.preview(all_text(cell)).casefold().split() == wanted
    ]
    if isinstance(named, int) or (named.isdigit() and not found):
        found = [one for at, one in enumerate(numbered, 1) if at == int(named) and one in labelled]
    if len(found) != 1:
        raise ValueError(f"{len(found) or 'No'} {what}s match {named!r}. Give one by its number.")
    return found[0]


def _width(column: Any) -> int:
    return int(float(column.get(f"{W}w", "0")))
