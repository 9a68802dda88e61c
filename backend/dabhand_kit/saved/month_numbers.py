"""The plain numbers in Python code that are a month, its year or its length."""

import ast
import re
from collections.abc import Iterator, Sequence

from dabhand_kit.saved.calendar import PREFIXES, last_day_of
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.new_year import rules_in
from dabhand_kit.saved.trees import called, is_a_month, named_values, number_in

_NEAR = (0, -1, 1, -2, 2, -3)
_LENGTH = re.compile(
    r"(?i)(?:^|\.)day$|days?_in_|month_(?:days|len)|last_?day|^(?:n|num|total)_?days$|^periods$"
)
_OTHER = re.compile(r"(?i)prev|prior|before|next|last(?!_?day)")
_AN_AGE = re.compile(r"(?i)days|(?<![a-z])age\b")


def month_numbers(tree: ast.AST, months: Months) -> dict[ast.AST, str]:
    """The slot for each. 11 is November only beside a year, or under a name that says so."""
    rules, offsets = rules_in(tree), dict[ast.AST, int]()
    for name, value in named_values(tree):
        if is_a_month(name, several=not isinstance(value, ast.Constant)):
            offsets |= {one: at for one, at in _near(value, months) if one not in rules}
    slots = _years(tree, offsets, months)
    slots |= {one: _month_slot(one, offset) for one, offset in offsets.items()}
    slots |= dict.fromkeys(_lengths(tree, last_day_of(months.index)), "last_day")
    for node in ast.walk(tree):
        parts = getattr(node, "elts", node.args if isinstance(node, ast.Call) else ())
        slots |= _in_a_row(parts, months)
    return slots


def _near(value: ast.expr, months: Months) -> Iterator[tuple[ast.AST, int]]:
    """Each month's number, with how far it lies from the one that was asked for."""
    match value:
        case ast.Call(func=ast.Name(id="range"), args=[first, stop]) if number_in(first) == 1:
            is_to_date = number_in(stop) == months.index % 12 + 2 < 13
            yield from [(stop, 0)] * is_to_date
    for one in getattr(value, "elts", [value]):
        yield from ((one, at) for at in _NEAR if number_in(one) == (months.index + at) % 12 + 1)


def _years(tree: ast.AST, offsets: dict[ast.AST, int], months: Months) -> dict[ast.AST, str]:
    """In January, the year beside the month before is the year before."""
    # Of the offsets that give a year, the last counts.
    meant = {(months.index + at) // 12: at for at in (-12, *sorted({*offsets.values()}), 0)}
    years = {one: meant[year] for one in ast.walk(tree) if (year := number_in(one)) in meant}
    for node in ast.walk(tree):
        if isinstance(node, ast.BoolOp | ast.BinOp | ast.Call):
            beside = {offsets[one] for one in ast.walk(node) if one in offsets}
            for at in beside if len(beside) == 1 else ():
                year = (months.index + at) // 12
                years |= {one: at for one in ast.walk(node) if number_in(one) == year}
    return {one: f"{PREFIXES[at]}year" for one, at in years.items()}


def _lengths(tree: ast.AST, days: int) -> Iterator[ast.AST]:
    """Those that are plainly the month's last day, or a `range`'s end just past it."""
    for name, value in named_values(tree):
        if _LENGTH.search(name) and not _OTHER.search(name) and number_in(value) == days:
            yield value
    for node in ast.walk(tree):
        match node:
            case ast.Call(args=[_, month, day, *_]) if is_a_month(ast.unparse(month)):
                yield from [day] * (
                    number_in(day) == days and not _OTHER.search(ast.unparse(month))
                )
            case ast.BinOp(total, ast.Div(), day) if number_in(day) == days:
                is_other = _OTHER.search(source := ast.unparse(total)) or _AN_AGE.search(source)
                yield from [day] * (not is_other)
            case ast.Call(args=[first, stop]) if called(node) == "range":
                yield from [stop] * ((number_in(first), number_in(stop)) == (1, days + 1))


def _in_a_row(parts: Sequence[ast.expr], months: Months) -> dict[ast.AST, str]:
    """As in `date(2026, 11, 30)`."""
    year, month, day, *_ = *map(number_in, parts), None, None, None
    if not (year and month and month <= 12):
        return {}
    if (offset := year * 12 + month - 1 - months.index) not in (*_NEAR, -12):
        return {}
    slots: dict[ast.AST, str] = {parts[0]: f"{PREFIXES[offset]}year"}
    slots[parts[1]] = _month_slot(parts[1], offset)
    if day == last_day_of(months.index + offset):
        slots[parts[2]] = f"{PREFIXES[offset]}last_day"
    return slots


def _month_slot(node: ast.AST, offset: int) -> str:
    is_text = isinstance(getattr(node, "value", None), str)
    return PREFIXES[offset] + ("month_digits" if is_text else "month_number")
