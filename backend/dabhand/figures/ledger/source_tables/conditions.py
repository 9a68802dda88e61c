"""Which rows meet a condition."""

import operator
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import reduce
from typing import Any

from dabhand.figures.ledger.source_tables.contents import Cell
from dabhand.figures.ledger.source_tables.periods import kind_of_period, period_of
from dabhand.figures.ledger.source_tables.series import Series, key_of, moment_of
from dabhand_kit import formulas
from dabhand_kit.formulas import BadFormula, Formula

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Matches:
    rows: Set[int]
    unknown: Set[int] = frozenset()
    """Those that might meet it, if their cells could be read."""

    def __and__(self, other: "Matches") -> "Matches":
        unknown = self.unknown & other.rows | self.rows & other.unknown
        return Matches(self.rows & other.rows, unknown | self.unknown & other.unknown)

    def __or__(self, other: "Matches") -> "Matches":
        rows = self.rows | other.rows
        return Matches(rows, (self.unknown | other.unknown) - rows)


def matches(test: Formula, series: Callable[[Formula], Series], every: Set[int]) -> Matches:
    def of(part: Formula) -> Matches:
        match part:
            case ["and", list(one), list(other)]:
                return of(one) & of(other)
            case ["or", list(one), list(other)]:
                return of(one) | of(other)
            case ["not", list(one)]:
                found = of(one)
                return Matches(every - found.rows - found.unknown, found.unknown)
            case ["!=", one, other]:
                return of(["not", ["==", one, other]])
            case ["between", column, least, most]:
                return of([">=", column, least]) & of(["<=", column, most])
            case ["in", column, *values]:
                each = (of(["==", column, value]) for value in values)
                return reduce(operator.or_, each, Matches(frozenset()))
        return _on_cells(part, series, every)

    return of(test)


def _on_cells(test: Formula, series: Callable[[Formula], Series], every: Set[int]) -> Matches:
    match test:
        case ["blank", list(column)]:
            return Matches(frozenset(series(column).rows_by_key.get(None, ())))
        case ["filled", list(column)]:
            blank = frozenset(series(column).rows_by_key.get(None, ()))
            return Matches(every - blank - series(column).unreadable)
        case ["repeats", _, *_]:
            rows = [*enumerate(zip(*(series(column).values for column in test[1:]), strict=True))]
            return Matches(every - {*{cells: row for row, cells in reversed(rows)}.values()})
        case ["contains", list(column), ["value", str(words)]]:
            return Matches(_where(series(column), lambda key: words.casefold() in str(key)))
        case [str(sign), list(column), ["value", str(text)]] if sign in _SIGNS:
            return _against_value(sign, series(column), " ".join(text.split()))
        case [str(sign), list(one), list(other)] if sign in _SIGNS:
            return _row_by_row(sign, series(one), series(other))
    raise BadFormula("A condition on a table's rows is malformed.")


def _against_value(sign: str, series: Series, text: str) -> Matches:
    by_key, holds = series.rows_by_key, _SIGNS[sign]
    is_words = series.kind == "text" or not any(map(str.isdigit, text))
    if sign == "==" and (is_words or text.casefold() in by_key):
        return Matches(frozenset(by_key.get(text.casefold() or None, ())))
    series.require("number", "date")
    if series.kind == "number":
        number = formulas.number(text)
        if sign == "==":
            return Matches(frozenset(by_key.get(number, ())))
        rows = _where(series, lambda key: not isinstance(key, str) and holds(key, number))
    elif per := kind_of_period(text):
        rows = _where(series, lambda k: isinstance(k, date) and holds(period_of(k, per), text))
    elif series.is_empty:
        rows = frozenset()
    else:
        return _row_by_row(sign, series, Series(text, "date", [_moment(text)] * len(series.values)))
    return Matches(rows, series.unreadable)


def _row_by_row(sign: str, one: Series, other: Series) -> Matches:
    if not one.is_empty:
        other.require(one.kind)
    if sign != "==":
        one.require("number", "date")
    unknown, holds = one.unreadable | other.unreadable, _SIGNS[sign]
    pairs = enumerate(zip(one.values, other.values, strict=True))
    rows = frozenset(
        index
        for index, (a, b) in pairs
        if a is not None and b is not None and index not in unknown and holds(_exact(a), _exact(b))
    )
    return Matches(rows, unknown)


def _where(series: Series, holds: Callable[[Cell], bool]) -> frozenset[int]:
    keyed = series.rows_by_key.items()
    return frozenset(row for key, rows in keyed if key is not None and holds(key) for row in rows)


def _exact(value: Cell) -> Cell:
    return moment_of(value) if isinstance(value, date) else key_of(value)


def _moment(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)
    raise BadFormula(
        f"{text[:40]!r} is not a date. Write 2026-11-08, 2026-11, 2026-W45, 2026-Q4 or 2026."
    )
