"""A source table's columns, and conditions on its rows. They are written as in pandas."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, NoReturn

from dabhand_kit.formulas import Formula
from dabhand_kit.ledger.figure import Figure, Number, operand_of, record

if TYPE_CHECKING:
    from dabhand_kit.ledger.tables import Table

_OFFERED = (
    "sum, mean, median, min, max, count, nunique, isin, between, contains, isna, notna, "
    "hours, minutes, seconds, comparisons and + - * /"
)


@dataclass(frozen=True)
class Condition:
    test: Formula

    def __and__(self, other: Condition) -> Condition:
        return Condition(["and", self.test, other.test])

    def __or__(self, other: Condition) -> Condition:
        return Condition(["or", self.test, other.test])

    def __invert__(self) -> Condition:
        return Condition(["not", self.test])

    def __bool__(self) -> NoReturn:
        raise TypeError('Join conditions with &, | and ~: t[(t["A"] > 1) & (t["B"] == "x")].')


def _measure(name: str) -> Callable[[Column], Figure]:
    return lambda column: column.table.measure(name, column.of_each_row)


def _arithmetic(operator: str, order: int = 1) -> Callable[[Column, Any], Column]:
    return lambda column, other: Column(
        column.table, [operator, *[column.of_each_row, _term(other)][::order]]
    )


def _duration(unit: str) -> Callable[[Column], Column]:
    return lambda column: Column(column.table, [unit, column.of_each_row])


def _comparison(sign: str) -> Callable[[Column, Any], Any]:
    return lambda column, other: Condition([sign, column.of_each_row, _criterion(other)])


class Column:
    def __init__(self, table: Table, of_each_row: Formula) -> None:
        self.table = table
        self.of_each_row = of_each_row

    sum, mean, median = _measure("sum"), _measure("mean"), _measure("median")
    min, max = _measure("smallest"), _measure("largest")
    count, nunique = _measure("count"), _measure("distinct")
    hours, minutes, seconds = _duration("hours"), _duration("minutes"), _duration("seconds")

    __add__, __radd__ = _arithmetic("sum"), _arithmetic("sum", -1)
    __sub__, __rsub__ = _arithmetic("difference"), _arithmetic("difference", -1)
    __mul__, __rmul__ = _arithmetic("product"), _arithmetic("product", -1)
    __truediv__, __rtruediv__ = _arithmetic("quotient"), _arithmetic("quotient", -1)

    __eq__, __ne__ = _comparison("=="), _comparison("!=")
    __lt__, __le__ = _comparison("<"), _comparison("<=")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")

    def isin(self, values: Iterable[object]) -> Condition:
        if isinstance(values, str):
            values = [values]
        return Condition(["in", self.of_each_row, *map(_criterion, values)])

    def between(self, least: object, most: object) -> Condition:
        """Both ends are included."""
        return Condition(["between", self.of_each_row, _criterion(least), _criterion(most)])

    def contains(self, words: str) -> Condition:
        return Condition(["contains", self.of_each_row, _criterion(words)])

    def notna(self) -> Condition:
        """Its cell is neither blank nor unreadable."""
        return Condition(["filled", self.of_each_row])

    def isna(self) -> Condition:
        return ~self.notna()

    def __iter__(self) -> NoReturn:
        raise TypeError("Use the column's own .sum() or the like, or the table's .rows().")

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"A source table's column has no '{name}'. It has: {_OFFERED}.")


def _term(operand: Column | Figure | Number) -> Formula:
    if isinstance(operand, Column):
        return operand.of_each_row
    if isinstance(operand, Figure):
        record([operand])
    return operand_of(operand).formula


def _criterion(value: object) -> Formula:
    if isinstance(value, Column):
        return value.of_each_row
    if isinstance(value, Figure):
        value = value.value
    if value is None:
        raise ValueError("To find blank cells, use .isna() or .notna().")
    return ["value", value.isoformat() if isinstance(value, date) else str(value)]
