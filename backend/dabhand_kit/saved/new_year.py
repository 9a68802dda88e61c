"""How Python code gets from December to January, if it does."""

import ast
import re
from collections.abc import Iterator, Mapping

from dabhand_kit.saved.calendar import PREFIXES
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.trees import is_a_month, number_in, parents_in

_ENDS = (0, 1, 12, 13)
_YEAR = re.compile(r"(?i)(?:year|(?<![^\W_])(?:y|yr))$")


def rules_in(tree: ast.AST) -> set[ast.AST]:
    """The numbers in the likes of `12 if month == 1 else month - 1`, which hold in any month."""
    rules = set[ast.AST]()
    for node in ast.walk(tree):
        match node:
            case (
                ast.If(test=ast.Compare(left=left, comparators=[end]))
                | ast.IfExp(test=ast.Compare(left=left, comparators=[end]))
            ) if is_a_month(ast.unparse(left)) and number_in(end) in _ENDS:
                stepped = (name for name, _, _ in _steps(node))
                if any(is_a_month(name) or _YEAR.search(name) for name in stepped):
                    rules |= {one for one in ast.walk(node) if number_in(one) in _ENDS}
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Compare() as test):  # y + (m == 12)
                rules |= {*ast.walk(test)} if _YEAR.search(ast.unparse(left)) else set()
    return rules


def within_one_year(tree: ast.AST, slots: Mapping[ast.AST, str], months: Months) -> list[int]:
    """The offsets of the other months that it looks for in this one's year, whatever theirs is."""
    used, parents, offsets = {*slots.values()}, parents_in(tree), set[int]()
    for offset, prefix in PREFIXES.items() if "year" in used else ():
        if used & {f"{prefix}month_number", f"{prefix}month_digits"}:
            offsets |= {offset} if f"{prefix}year" not in used else set()
    for name, by, node in () if rules_in(tree) else _steps(tree):
        # `names[month - 1]`, `(month - 1) // 3` and `range(1, month + 1)` name no other month.
        is_a_count = isinstance(parents[node], ast.Subscript | ast.BinOp) or (
            by > 0 and ast.unparse(parents[node]).startswith("range(")
        )
        if is_a_month(name) and not is_a_count and "month_number" in used:
            offsets.add(by)
    return sorted(one for one in offsets if one and 0 <= months.index % 12 + one < 12)


def _steps(tree: ast.AST) -> Iterator[tuple[str, int, ast.AST]]:
    """What has a small number added or taken away, and that number."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.BinOp(left=of, op=ast.Add() | ast.Sub() as op, right=by)
                | ast.AugAssign(target=of, op=ast.Add() | ast.Sub() as op, value=by)
            ) if (size := number_in(by)) and size < 12:
                yield ast.unparse(of), size if isinstance(op, ast.Add) else -size, node
