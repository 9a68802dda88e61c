"""The rows of a table that only add others up, and that a total must not count again."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, pairwise

from dabhand_kit.formulas import duration
from dabhand_kit.reading.numbers import DecimalMark, sole_number

TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)

_SUBTOTAL = re.compile(r"sub[- ]?totals?:?|zwischensumme:?|sous-total ?:?", re.IGNORECASE)
_OF_A_SUM = re.compile(
    r"\b(?:(?:sub-?)?total(?:s|e|t)?|totaal|totaux|\w*summe|gesamt|insgesamt|suma?|summa|razem)\b"
    r"|^(?:all|alle|overall|combined|altogether|ytd)\b",
    re.IGNORECASE,
)
_MARKS: tuple[DecimalMark, ...] = (".", ",")
_LEAST_ABOVE_A_BARE_SUM = 3
_LONGEST_SUMMARY = 1000


def sum_rows(rows: Sequence[Sequence[str]]) -> list[int]:
    """Their indexes. "Total Gas Ltd" may be a supplier, so most must also add up."""
    running = _Running(rows)
    found: list[int] = []
    for index, (above, row) in enumerate(pairwise(rows), 1):
        label, is_last = next(filter(None, row)), index == len(rows) - 1
        if _SUBTOTAL.fullmatch(label) or (is_last and TOTAL.fullmatch(label)):
            is_sum = True
        elif _OF_A_SUM.search(label):
            has_gaps = sum(map(bool, row)) < sum(map(bool, above))
            least = 1 if has_gaps or TOTAL.fullmatch(label) else 2
            is_sum = any(running.add_up(index, found, least))
        elif is_last and _indent(row) > _indent(above):
            is_sum = all(running.add_up(index, found, _LEAST_ABOVE_A_BARE_SUM))
        else:
            # A summary may end in any words. That two of its columns add up is no accident.
            is_sum = is_last and index <= _LONGEST_SUMMARY
            is_sum = is_sum and sum(running.add_up(index, found, _LEAST_ABOVE_A_BARE_SUM)) > 1
        found += [index] * is_sum
    return found


class _Running:
    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = rows
        self._sums: dict[tuple[int, DecimalMark], list[Decimal]] = {}

    def add_up(self, index: int, found: list[int], least: int) -> list[bool]:
        """For each filled cell: whether it is the sum of the rows since the last sum, or of all."""
        start = found[-1] + 1 if found else 0

        def is_sum(column: int, mark: DecimalMark) -> bool:
            if not (own := _value(self._rows[index][column], mark)):
                return False
            sums = self._of(column, mark)
            if index - start >= least and own == sums[index] - sums[start]:
                return True
            twice = sum(sums[other + 1] - sums[other] for other in found)
            return index - len(found) >= least and own == sums[index] - twice

        filled = (column for column, cell in enumerate(self._rows[index]) if cell)
        return [any(is_sum(column, mark) for mark in _MARKS) for column in filled]

    def _of(self, column: int, mark: DecimalMark) -> list[Decimal]:
        if (column, mark) not in self._sums:
            cells = [row[column] if column < len(row) else "" for row in self._rows]
            values = {cell: _value(cell, mark) for cell in set(cells)}
            self._sums[column, mark] = [Decimal(0), *accumulate(values[cell] for cell in cells)]
        return self._sums[column, mark]


def _indent(row: Sequence[str]) -> int:
    return next(column for column, cell in enumerate(row) if cell)


def _value(cell: str, mark: DecimalMark) -> Decimal:
    if number := sole_number(cell):
        return number.value(mark)
    return duration(cell + ":00" * (cell.count(":") == 1), "seconds") or Decimal(0)
