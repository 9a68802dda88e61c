"""The plain numbers in Python code that are a month, its year or its last day."""

import ast
import re
from collections.abc import Iterator, Sequence

from dabhand_kit.saved.calendar import PREFIXES, last_day_of
from dabhand_kit.saved.months import Months

_MONTH = re.compile(r"(?i)month|\b(?:m|mm|mo|mon)\b")
_NEAR = (0, -1, 1, -2, 2, -3)


def month_numbers(tree: ast.AST, months: Months) -> dict[ast.AST, str]:
    """The slot for each. 11 is November only beside a year, or under a name that says so."""
    slots: dict[ast.AST, str] = {}
    functions = {n.name: n.args.args for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
    offsets: dict[ast.AST, int] = {}
    for node in ast.walk(tree):
        for name, value in _named(node, functions):
            for one in getattr(value, "elts", [value]) if _MONTH.search(name) else ():
                for offset in _NEAR:
                    if _number(one) == (months.index + offset) % 12 + 1:
                        offsets[one], slots[one] = offset, _month_slot(one, offset)
    for node in ast.walk(tree):
        slots |= _in_a_row(
            getattr(node, "elts", node.args if isinstance(node, ast.Call) else ()), months
        )
        if isinstance(node, ast.BoolOp | ast.BinOp | ast.Call | ast.Module):
            # In January, the year beside the month before is the year before.
            beside = {offsets[one] for one in ast.walk(node) if one in offsets}
            offset = beside.pop() if len(beside) == 1 else 0
            year = (months.index + offset) // 12
            for one in ast.walk(node):
                if _number(one) == year and (offset or one not in slots):
                    slots[one] = f"{PREFIXES[offset]}year"
    return slots


def _named(
    node: ast.AST, functions: dict[str, list[ast.arg]]
) -> Iterator[tuple[str, ast.expr | None]]:
    """Values, each with the name that it is given or compared with."""
    match node:
        case ast.Compare(left=left, comparators=[right]):
            yield from ((ast.unparse(left), right), (ast.unparse(right), left))
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            yield from zip(map(ast.unparse, names), values, strict=False)
        case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
            yield ast.unparse(target), value
        case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
            yield ast.unparse(target), value
        case ast.keyword(arg=str(name), value=value) if not name.endswith("s"):
            yield name, value
        case ast.Call(func=ast.Name(id=name), args=values) if name in functions:
            yield from zip((one.arg for one in functions[name]), values, strict=False)
        case ast.Call(func=ast.Attribute(value=of, attr="isin" | "eq"), args=[value]):
            yield ast.unparse(of), value


def _in_a_row(parts: Sequence[ast.expr], months: Months) -> dict[ast.AST, str]:
    """As in `date(2026, 11, 30)`."""
    year, month, day, *_ = *map(_number, parts), None, None, None
    offset = (
        year * 12 + month - 1 - months.index if year and month in range(1, 13) and month else None
    )
    if offset not in (*_NEAR, -12) or offset is None:
        return {}
    slots: dict[ast.AST, str] = {parts[0]: f"{PREFIXES[offset]}year"}
    slots[parts[1]] = _month_slot(parts[1], offset)
    if day == last_day_of(months.index + offset):
        slots[parts[2]] = f"{PREFIXES[offset]}last_day"
    return slots


def _month_slot(node: ast.expr, offset: int) -> str:
    is_text = isinstance(getattr(node, "value", None), str)
    return PREFIXES[offset] + ("month_digits" if is_text else "month_number")


def _number(node: ast.AST | None) -> int | None:
    written = str(node.value) if isinstance(node, ast.Constant) else ""
    return int(written) if re.fullmatch(r"[0-9]{1,4}", written) else None
