"""Formulas as JSON, and their one meaning. The server evaluates them with this same code.

A formula is `["figure", "f3"]`, `["constant", "100"]`, or an operator followed by formulas.
One over source tables is `["table", query, of, *tables]`, where `of` may hold `["column", name]`.
It stands alone, and only the server, which has the rows, can work it out.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal, DecimalException
from math import prod
from statistics import median
from typing import Any

Formula = list[Any]
Scalar = Decimal | date | str

CLOCK = "hours and minutes"
"""As "hours", where 7:30 is known not to be minutes and seconds."""
SECONDS_IN = {"hours": 3600, "minutes": 60, "seconds": 1, CLOCK: 3600}
"""Operators that make numbers of a column's durations, as `["hours", ["column", name]]`."""

# Not 01:30, which may be hours or minutes. A workbook's long ones are read as "1 day, 2:00:00".
_DURATION = re.compile(r"(?:(\d{1,6}) days?, )?(\d{1,6}):([0-5]\d):([0-5]\d(?:\.\d{1,6})?)")
_MOST_DEPTH = 60
_MOST_DIGITS = 40

_OPERATORS: dict[str, tuple[int | None, Callable[[Sequence[Decimal]], Decimal]]] = {
    "sum": (None, lambda values: sum(values, Decimal(0))),
    "product": (None, lambda values: prod(values, start=Decimal(1))),
    "mean": (None, lambda values: sum(values, Decimal(0)) / len(values)),
    "median": (None, median),
    "rank": (None, lambda values: Decimal(1 + sum(other > values[0] for other in values))),
    "largest": (None, max),
    "smallest": (None, min),
    "difference": (2, lambda values: values[0] - values[1]),
    "quotient": (2, lambda values: values[0] / values[1]),
    "absolute": (1, lambda values: abs(values[0])),
}


class BadFormula(ValueError):
    pass


def apply(operator: str, values: Sequence[Scalar]) -> Decimal:
    if not values:
        raise BadFormula(f"A {operator} needs at least one figure.")
    if operator == "count":
        return Decimal(len(values))
    arity, function = _OPERATORS.get(operator, (0, max))
    if arity not in (None, len(values)):
        raise BadFormula(f"There is no '{operator}' of {len(values)} figures.")
    numbers = [value for value in values if isinstance(value, Decimal)]
    if len(numbers) < len(values):
        raise BadFormula(f"A {operator} takes numbers, and was given a date or text.")
    try:
        return function(numbers)
    except DecimalException:
        raise BadFormula(f"This {operator} divides by zero, or is too large.") from None


def evaluate(formula: Formula, value_of: Callable[[str], Scalar]) -> Decimal:
    """Call `leaves` first on a formula that may be malformed."""

    def walk(part: Formula) -> Scalar:
        match part:
            case ["figure", figure]:
                return value_of(figure)
            case ["constant", text]:
                return number(text)
            case ["column" | "table", *_]:
                raise BadFormula("A column is no figure. Take its .sum(), .mean() or the like.")
        return apply(part[0], [walk(operand) for operand in part[1:]])

    return number(walk(formula))


def leaves(formula: object, depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each ("figure", id) and ("constant", text) in a formula, checking its shape on the way."""
    match formula:
        case ["figure" | "constant" as kind, str(text)]:
            yield kind, text
        case ["column", str()]:
            pass
        case ["table", dict(), *operands] if not depth:
            for operand in operands:
                yield from leaves(operand, 1)
        case [str(), *operands] if depth < _MOST_DEPTH:
            for operand in operands:
                yield from leaves(operand, depth + 1)
        case _:
            raise BadFormula(f"A formula is malformed, or more than {_MOST_DEPTH} steps deep.")


def columns(formula: Formula) -> Iterator[str]:
    match formula:
        case ["column", str(name)]:
            yield name
        case [_, *parts]:
            yield from (name for part in parts if isinstance(part, list) for name in columns(part))


def rewritten(formula: Formula, leaf: Callable[[str, str], Any]) -> Any:
    """With what `leaf` makes of each figure and constant in its place."""
    match formula:
        case ["figure" | "constant" as kind, text]:
            return leaf(kind, text)
    return [rewritten(part, leaf) if isinstance(part, list) else part for part in formula]


def number(value: object) -> Decimal:
    try:
        result = Decimal(str(value))
    except DecimalException:
        raise BadFormula(f"{str(value)[:40]!r} is not a number.") from None
    if not result.is_finite() or abs(result.adjusted()) > _MOST_DIGITS:
        raise BadFormula(f"{str(value)[:40]} is too large or too small for a figure.")
    return result


def duration(text: str, unit: str) -> Decimal | None:
    """None unless it is written as 01:30:00."""
    if not (found := _DURATION.fullmatch(text + ":00" * (unit == CLOCK and text.count(":") == 1))):
        return None
    days, hours, minutes, seconds = map(Decimal, found.groups("0"))
    return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) / SECONDS_IN[unit]


def scalar(type: str, text: str) -> Scalar:
    """A figure's value from the way that it is stored and sent."""
    if type == "number":
        return Decimal(text)
    return date.fromisoformat(text) if type == "date" else text
