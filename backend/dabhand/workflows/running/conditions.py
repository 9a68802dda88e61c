"""Comparing values. One that cannot be compared is an error, so no branch is taken on a guess."""

import json
import operator
from typing import Any

from dabhand.errors import BadInput
from dabhand.wording import shortened
from dabhand.workflows.language.syntax import Comparison, Expression, Reference

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def compare(comparison: Comparison, left: Any, right: Any) -> bool:
    match comparison.operator, left, right:
        case "==" | "!=" as how, _, _:
            return _same(left, right) == (how == "==")
        case "in" | "not in" as how, _, list() | None:
            return any(_same(left, entry) for entry in right or ()) == (how == "in")
        case "in" | "not in" as how, str() | None, str() | dict():
            return (left is not None and left in right) == (how == "in")
        case how, _, _ if how in _ORDERS and _can_be_ordered(left, right):
            return bool(_ORDERS[how](left, right))
    advice = " Test it with `!= null` first." if None in (left, right) else ""
    raise BadInput(
        f"Line {comparison.line} of the workflow cannot use `{comparison.operator}` on "
        f"{_named(comparison.left, left)} and {_named(comparison.right, right)}.{advice}"
    )


def truth(condition: Expression, value: object, line: int) -> bool:
    """A yes or no that was left empty is a no."""
    if value is None or isinstance(value, bool):
        return bool(value)
    raise BadInput(
        f"Line {line} of the workflow needs true or false, and has {_named(condition, value)}. "
        "Compare it with something."
    )


def _same(left: object, right: object) -> bool:
    """As `==`, but true is not 1."""
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(_same, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(_same(left[key], right[key]) for key in left)
    return left == right and isinstance(left, bool) == isinstance(right, bool)


def _can_be_ordered(*values: object) -> bool:
    are_numbers = all(type(value) in (int, float) for value in values)
    return are_numbers or all(isinstance(value, str) for value in values)


def _named(expression: Expression, value: object) -> str:
    written = shortened(json.dumps(value, ensure_ascii=False), 60)
    return f"`{expression}` (which is {written})" if isinstance(expression, Reference) else written
