"""Signs that a file's tables hold more than was counted, or less. Each follows the file's name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from dabhand_kit import formulas
from dabhand_kit.names import key
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.records.columns import headings_of
from dabhand_kit.records.finding import Table
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.records import listed
from dabhand_kit.reports.tables import Rows, headings_for, rows_of

Sign = tuple[str, str]
"""What is wrong, and what a person would be accepting."""

_OF_A_SUM = re.compile(
    r"\b(?:(?:sub-?)?totals?|(?:brought|carried) forward)\b|^(?:average|mean|target|budget)\W*$"
    r"|^(?:last|previous) (?:week|month|quarter|year|period)",
    re.IGNORECASE,
)
_BESIDE_A_SUM = re.compile(r"^(?:vat|gst|(?:sales )?tax)\b|\bbalance\b", re.IGNORECASE)


def signs_in(
    counted: Sequence[Rows], others: Mapping[str | None, Table], summed: Sequence[ReportValue]
) -> Iterator[Sign]:
    strays = [
        table.place
        for part, table in others.items()
        if any(_is_like(table, rows.table, summed) for rows in counted)
        and not _summarises(rows_of(table, part, summed, None), counted)
    ]
    if strays:
        own = listed([rows.table.place for rows in counted])
        yield (
            f"has rows in {listed(strays)} that are not counted, since only {own} is like the "
            "sample. If they count, give them its headings.",
            "a table that is not counted",
        )
    for rows in counted:
        yield from _against_its_total(rows, summed)
        yield from _feet(rows)
        yield from _overflows(rows)


def _is_like(table: Table, counted: Table, summed: Sequence[ReportValue]) -> bool:
    shared = {*map(key, table.header)} & {*map(key, counted.header)}
    goes_on = table.header_row is None and len(table.header) == len(counted.header) > 2
    is_like = goes_on or 2 * len(shared) > len(counted.header) or headings_for(table, summed)
    return bool(table.rows and is_like)


def _summarises(rows: Rows, counted: Sequence[Rows]) -> bool:
    """As a sheet of totals by region does."""
    sums = [_sum(rows, id) == sum(_sum(one, id) for one in counted) for id in rows.columns]
    return any(sums) and len(rows.table.header) < len(counted[0].table.header)


def _against_its_total(rows: Rows, summed: Sequence[ReportValue]) -> Iterator[Sign]:
    stated = dict(zip(headings_of(rows.table), rows.table.total_row, strict=False))
    for value in summed:
        column = rows.columns.get(value.id)
        if not column or column.unit == "%" or not any(column.cells):
            continue
        written, own = stated.get(column.heading, ""), _sum(rows, value.id)
        number, time = sole_number(written), formulas.duration(written, formulas.CLOCK)
        readings = [*number.readings.values()] if number else [time] if time else []
        slack = Decimal(len(column.cells)) / 200  # Each row may be shown to the nearest cent.
        if readings and all(abs(one - own) > slack for one in readings):
            yield (
                f"gives a total of {written} under “{column.heading}”, which is not what its rows "
                "add up to. Correct it, or accept it to go by the rows.",
                "a total that its rows do not add up to",
            )


def _feet(rows: Rows) -> Iterator[Sign]:
    """One that adds up was never taken for a row."""
    filled = [[*filter(None, row)] for row in rows.table.rows]
    fullest = max(map(len, filled), default=0)
    feet = [
        f"“{cells[0][:40]}” ({locator})"
        for cells, locator in zip(filled, rows.locators, strict=True)
        if cells and _is_a_foot(cells, fullest)
    ]
    if feet:
        yield (
            f"has {listed(feet)}, which may be no row like the others. Take it out, or accept it "
            "to count it as one.",
            "a row that may be a total",
        )


def _is_a_foot(cells: Sequence[str], fullest: int) -> bool:
    """In a table of two columns, a total's row is as full as any."""
    if len(cells) == fullest:
        return fullest == 2 and bool(_OF_A_SUM.search(cells[0]))
    is_named = len(cells) > 1 and (_OF_A_SUM.search(cells[0]) or _BESIDE_A_SUM.search(cells[0]))
    return bool(is_named) or (len(cells) < max(fullest - 1, 2) and all(map(sole_number, cells)))


def _overflows(rows: Rows) -> Iterator[Sign]:
    """In a CSV file, a comma outside quotes moves the rest of its row along."""
    table = rows.table
    if not table.place and table.header[-1] == f"Column {table.column_numbers[-1]}":
        long = [at for at, row in zip(rows.locators, table.rows, strict=True) if row[-1]]
        yield (
            f"has more cells than headings in {listed(long)}. Put quotes round any value with a "
            "comma in it, or accept it as it is.",
            "rows with more cells than headings",
        )


def _sum(rows: Rows, id: str) -> Decimal:
    cells = rows.columns[id].cells if id in rows.columns else ()
    return sum((cell for cell in cells if isinstance(cell, Decimal)), Decimal(0))
