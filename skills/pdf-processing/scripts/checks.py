"""Checking a table: that its rows fit its headings, and that its totals add up."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile

import labels
from dabhand_kit.reading.numbers import DecimalMark, sole_number
from tables import Row, Table

_NOT_SUMMED = re.compile(
    r"%|\b(?:average|avg|mean|median|rate|price|each|per|unit|balance|score|share|max|min)\b|preis",
    re.IGNORECASE,
)
_CODES = re.compile(r"(?i)#|\b(?:no|nr|id|ref\w*|code|number|phone|room|size|version|column)\b")
_NOTHING = re.compile(r"[-–—]*|n/?a|nil|none|free|incl\w*\.?", re.IGNORECASE)


def check(table: Table, mark: DecimalMark | None) -> None:
    """Marks the total rows as such, and adds to the `problems` of each row at fault."""
    _check_totals(table, mark)
    if table.headings:
        _check_shape(table, [row for row in table.rows if row.kind == "row"])


def _check_shape(table: Table, items: Sequence[Row]) -> None:
    # Tax and delivery lines fill fewer cells, and a group's title only one.
    full = [row for row in items if sum(map(bool, row.cells)) >= max(2, table.width - 1)]
    for row in table.rows:
        if len(row.cells) > table.width:
            row.problems.append(f"{len(row.cells)} cells stand under {table.width} headings")
    for column in range(1, table.width):
        odd = [row for row in full if not sole_number(row.cell(column))]
        if len(odd) * 3 > len(full) or _CODES.search(table.heading(column)):
            continue
        for row in odd:
            heading, cell = table.heading(column), row.cell(column)
            if cell and not _NOTHING.fullmatch(cell):
                row.problems.append(f"“{cell}” under {heading} is not a number")
            elif len(row.cells) < table.width and column == table.width - 1:
                row.problems.append(f"the row “{_label(row)}” has no {heading}")


def _check_totals(table: Table, mark: DecimalMark | None) -> None:
    for place, row in enumerate(table.rows):
        label = _label(row)
        if place == 0 or not labels.may_be_a_total(label):
            continue
        faults = list(_faults(table, place, mark))
        if not faults or labels.is_only_a_total(label) or _stands_as_a_total(table, place, mark):
            row.kind = "total"
            row.problems += faults


def _stands_as_a_total(table: Table, place: int, mark: DecimalMark | None) -> bool:
    """It ends the table or is one of several, and is no less than any row of its group."""
    row = table.rows[place]
    alike = (_label(other) for other in table.rows if other is not row)
    if row is not table.rows[-1] and not any(
        labels.may_be_a_total(label) and not labels.is_only_a_total(label) for label in alike
    ):
        return False
    group = takewhile(lambda above: above.kind == "row", reversed(table.rows[:place]))
    pairs = (
        (_amount(cell, mark), _amount(above.cell(column), mark))
        for above in group
        for column, cell in enumerate(row.cells)
    )
    return all(stated >= item for stated, item in pairs if stated and item)


def _faults(table: Table, place: int, mark: DecimalMark | None) -> Iterator[str]:
    row, above = table.rows[place], table.rows[:place]
    for column, cell in enumerate(row.cells):
        stated = _amount(cell, mark)
        found = (_amount(one.cell(column), mark) for one in above if one.kind == "row")
        amounts = [amount for amount in found if amount is not None]
        if stated is None or not amounts or "%" in cell:
            continue
        columns = range(table.width) if row.stands_under else [column]
        if any(stated in _sums(above, one, mark) for one in columns):
            continue
        # An average or a closing balance is no sum, but lies among the column's values.
        if _NOT_SUMMED.search(table.heading(column)) and min(amounts) <= stated <= max(amounts):
            continue
        nearest = min(_sums(above, column, mark), key=lambda total: abs(total - stated))
        under = f" under {table.heading(column)}" if table.headings else ""
        yield (
            f"“{_label(row).rstrip(':')}”{under} is {cell}, "
            f"but the rows above add up to {_written(nearest, mark)}"
        )


def _sums(above: Sequence[Row], column: int, mark: DecimalMark | None) -> set[Decimal]:
    """What a total may rightly be: that of all the rows, of its own group, or of its own page.

    A wrong subtotal is named once, so a later total may also go on from it as it is printed.
    """
    sums = {Decimal(0)}
    after_total = False
    for row in above:
        amount, label = _amount(row.cell(column), mark), _label(row)
        if row.kind == "total":
            sums |= set() if amount is None else {amount}
            after_total = True
            continue
        if after_total or row.starts_part:
            sums.add(Decimal(0))
        after_total = False
        if amount is not None and not labels.is_included_above(label):
            # A discount is often printed with no minus.
            is_unsure = labels.may_be_deducted(label) and len(sums) < 500
            sums = {total + amount for total in sums} | {t - amount for t in sums if is_unsure}
    return sums


def _label(row: Row) -> str:
    return next((cell for cell in row.cells if cell and not sole_number(cell)), row.cell(0))


def _amount(cell: str, mark: DecimalMark | None) -> Decimal | None:
    """Where nothing settles 1.204 or 1,204, the mark sets off thousands."""
    number = sole_number(cell)
    if number is None:
        return None
    return number.value(mark) if mark else max(number.readings.values(), key=abs)


def _written(amount: Decimal, mark: DecimalMark | None) -> str:
    written = f"{amount:,f}"
    return written.translate(str.maketrans(",.", ".,")) if mark == "," else written
