"""The shape of a table: which of its rows are headers, and what each cell stands under."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, Labels, is_label, words
from dabhand_kit.reading.rules.rows import Row, tables_in
from dabhand_kit.reading.rules.scope import Scope, scope_of
from dabhand_kit.reading.rules.values import looks_like_value

CORNERS = [(), ("metric",), ("measure",), ("kpi",), ("indicator",), ("item",)]


@dataclass(frozen=True, slots=True)
class Header:
    cells: Sequence[str] = ()
    groups: Sequence[str] = ()
    """The header row above, with each merged cell repeated over the columns that it spans."""

    def over(self, column: int) -> tuple[str, ...]:
        """The headings of a column, the nearest last."""
        return tuple(row[column] for row in (self.groups, self.cells) if column < len(row))


@dataclass(frozen=True, slots=True)
class TableRow:
    row: Row
    is_header: bool
    header: Header
    """The one above it, even if it is a header itself."""
    group: str
    """Its first cell, or the one above that is merged down over it."""


def shaped_tables(
    rows: Sequence[Row], asked: Sequence[Labels], *, run_on: bool
) -> Iterator[list[TableRow]]:
    """With `run_on`, a table may go on from the one before, as it does after a page break."""
    header, title = Header(), ""
    for table in tables_in(rows):
        width = max(len(row.cells) for row in table)
        if not (run_on and width <= len(header.cells) and table[0].title == title):
            header = Header()
        shaped: list[TableRow] = []
        group = ""
        for row in table:
            if not any(row.cells):
                continue
            amid_values = bool(shaped) and not (shaped[-1].is_header or shaped[-1].row.is_title)
            is_header = _is_header(row, asked, amid_values and not row.line.after_gap)
            group = row.cells[0] or group
            stacked = bool(shaped) and shaped[-1].is_header
            above = Header() if is_header and not stacked else header
            shaped.append(TableRow(row, is_header, above, group))
            if is_header and stacked:
                # A heading that is merged downwards leaves the cell below it blank.
                cells = [*row.cells, *header.cells[len(row.cells) :]]
                header = Header(cells, _spread(header.cells, len(cells)))
            elif is_header:
                header = Header(row.cells)
            elif _has_dates_for_headings(row):
                header = Header(row.cells, header.cells)
        title = table[-1].title
        yield shaped


def _is_header(row: Row, asked: Sequence[Labels], amid_values: bool) -> bool:
    if not any(row.cells[1:]) or any(map(looks_like_value, row.cells)):
        return False
    first, *others = row.filled
    # "Mood | good | fine" must not take the place of "Metric | Last week | This week".
    known = (_is_a_known_heading(cell, asked) for cell in row.cells[1:] if cell)
    if amid_values and not is_label(first, asked) and not any(known):
        return False
    texts = (labels for labels in asked if labels.field.type == "text")
    # "Supplier | Acme" is a label and its value.
    return len(others) != 1 or not is_label(first, texts) or is_label(others[0], asked)


def _is_a_known_heading(text: str, asked: Sequence[Labels]) -> bool:
    return scope_of(text[:LONGEST_LABEL]) is not Scope.UNKNOWN or is_label(text, asked)


def _has_dates_for_headings(row: Row) -> bool:
    """As "Metric | 1 Nov | 8 Nov | Change" has, and "Issued | 9 Nov" has not."""
    corner, *others = row.cells
    values = [cell for cell in others if looks_like_value(cell)]
    if not values or looks_like_value(corner) or any(map(sole_number, values)):
        return False
    is_a_series = len(values) > 1 and all(map(looks_like_value, others[:2]))
    is_a_corner = words(corner[:LONGEST_LABEL]) in CORNERS
    return (is_a_series or is_a_corner) and all(dates_in(x[:LONGEST_LABEL]) for x in values)


def _spread(cells: Sequence[str], width: int) -> list[str]:
    spread: list[str] = []
    for column in range(width):
        own = cells[column] if column < len(cells) else ""
        spread.append(own or (spread[-1] if column > 1 else ""))
    return spread
