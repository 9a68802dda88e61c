"""Finding a PDF's tables among its lines: their headings, and where they go on over a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dabhand_kit.reading.document import Line
from dabhand_kit.reading.numbers import sole_number
from labels import is_only_a_total

_YEAR = re.compile(r"(19|20)\d\d")
_AMOUNT = r"(?:[^\w\s]{1,2}\s?|[A-Z]{3}\s)?\d[\d.,' ]*\S{0,3}"
_LABEL_AND_AMOUNT = re.compile(rf"([^\W\d].{{0,60}}?):?\s({_AMOUNT})")
_MOST_CLOSING_LINES = 6


@dataclass
class Row:
    """A line of text has no cells."""

    page: int
    text: str
    cells: tuple[str, ...] = ()
    kind: str = "text"
    table: "Table | None" = None
    starts_part: bool = False
    """It is the table's first on a page, or under a repeat of the headings."""
    stands_under: bool = False
    """It is printed below the table, so nothing says which column its amount belongs to."""
    problems: list[str] = field(default_factory=list)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(eq=False)
class Table:
    headings: tuple[str, ...]
    """Empty if it has none."""
    number: int = 0
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.headings) or max(len(row.cells) for row in self.rows)

    def heading(self, column: int) -> str:
        return "".join(self.headings[column : column + 1]) or f"Column {column + 1}"

    def add(self, rows: Sequence[Row]) -> None:
        for row in rows:
            row.table = self
            row.kind = "heading" if row.cells == self.headings else "row"
        if body := [row for row in rows if row.kind == "row"]:
            body[0].starts_part = True
            self.rows += body


def arrange(lines: Iterable[Line]) -> tuple[list[Row], list[Table]]:
    rows: list[Row] = []
    tables: list[Table] = []
    for in_table, run in groupby(lines, key=lambda line: line.table):
        group = [Row(_page(line), line.text, line.cells) for line in run]
        if in_table:
            for part in _parts(group):
                _place(part, tables)
        rows += group
    for table in tables:
        _take_closing_lines(table, rows)
    tables = [table for table in tables if table.rows]
    for number, table in enumerate(tables, 1):
        table.number = number
    return rows, tables


def _page(line: Line) -> int:
    return int(re.findall(r"\d+", line.locator)[0])


def _parts(group: list[Row]) -> Iterator[list[Row]]:
    """Shorter lines above the headings, such as an invoice's number and date, are not rows."""
    filled = [sum(map(bool, row.cells)) for row in group]
    above = range(filled.index(max(filled)) + 1)
    start = next((n for n in reversed(above[:8]) if _heads(group[n:])), 0)
    yield from filter(None, [group[:start], group[start:]])


def _heads(rows: Sequence[Row]) -> bool:
    first, *body = rows
    width = max(len(row.cells) for row in rows)
    if sum(map(bool, first.cells)) < max(2, width - 1):
        return False
    if any(cell.endswith(":") or _is_data(cell) for cell in first.cells):
        return False
    # Two columns of words are more often labels and their values, or an address beside another.
    return bool(body) and (width > 2 or sum(map(_has_data, body)) * 2 > len(body))


def _is_data(cell: str) -> bool:
    is_numeric = bool(sole_number(cell) or re.fullmatch(r"\d+([-./]\d+){2}", cell))
    return is_numeric and not _YEAR.fullmatch(cell)


def _has_data(row: Row) -> bool:
    return any(map(sole_number, row.cells))


def _place(part: list[Row], tables: list[Table]) -> None:
    for table in reversed(tables[-3:]):
        if _goes_on(table, part):
            table.add(part)
            return
    if len(part) > 1 and (_heads(part) or len(part[0].cells) > 2 or sum(map(_has_data, part)) > 1):
        tables.append(Table(part[0].cells if _heads(part) else ()))
        tables[-1].add(part)


def _goes_on(table: Table, part: Sequence[Row]) -> bool:
    if not table.rows or part[0].page - table.rows[-1].page > 1:
        return False
    last = table.rows[-1]
    if any(map(is_only_a_total, last.cells)) and _heads(part):
        return False
    if part[0].cells == table.headings:
        return part[0].page > last.page
    # With no headings of its own, it has the table's shape: numbers where the table has them.
    if _shape(part[0]) not in {_shape(row) for row in table.rows[-50:]}:
        return False
    return _has_data(part[0]) or (part[0].page > last.page and len(part) > 1)


def _shape(row: Row) -> tuple[bool, ...]:
    return tuple(bool(sole_number(cell)) for cell in row.cells)


def _take_closing_lines(table: Table, rows: Sequence[Row]) -> None:
    """An invoice's subtotal, tax and total often stand under its table, and not in it."""
    if not table.rows:
        return
    after = next(n for n, row in enumerate(rows) if row is table.rows[-1]) + 1
    closing: list[tuple[Row, str, str]] = []
    for row in rows[after : after + _MOST_CLOSING_LINES]:
        found = _LABEL_AND_AMOUNT.fullmatch(" ".join(filter(None, row.cells)) or row.text)
        if not found or not sole_number(found[2]) or (row.table and row.table.headings):
            break
        closing.append((row, found[1], found[2]))
    while closing and not is_only_a_total(closing[-1][1]):
        closing.pop()
    numeric = [n for row in table.rows[:3] for n, is_number in enumerate(_shape(row)) if is_number]
    if not any(numeric):
        return
    for row, label, amount in closing:
        if row.table:
            row.table.rows = [other for other in row.table.rows if other is not row]
        row.cells = (label, *[""] * (max(numeric) - 1), amount)
        row.table, row.kind, row.starts_part = table, "row", False
        row.stands_under = True
        table.rows.append(row)
