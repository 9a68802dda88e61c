"""What stays typed in Python code though it may be of that month only. No check would show it."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from datetime import date

from dabhand_kit.saved.calendar import NAMES, last_day_of, offset_of
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.new_year import rules_in, within_one_year
from dabhand_kit.saved.trees import called, literal, named_values, number_in, parents_in
from dabhand_kit.saved.typed import Typed

_LOOKS = re.compile(
    r"(?i)Pt|Inches|Cm|Mm|RGBColor|round|Font|set_?font|figure|subplots|add_table|text|size"
    r"|fontsize|figsize|rotation|width|height|dpi|pad|row|column|cols|level"
)
"""Calls and arguments whose numbers are about looks."""
_COUNT_OF_WEEKS = re.compile(r"(?i)(?:n|num|no)?_?weeks(?:_in_\w+)?|week_?count")
_WEEK = re.compile(r"(?i)(?:week|wk)s?(?:_?(?:num|number|no|nr)s?)?\W*$")
_TO_DATE = re.compile(r"(?i)(?<![a-z])(?:(?P<year>ytd|year.to.date)|qtd|quarter|q[1-4](?!\d))")


def precautions(tree: ast.AST, numbers: Mapping[ast.AST, str], typed: Typed) -> str:
    """Notes what may be wrong in another month. Gives the code that stops where it surely is."""
    for node, source in _literals(tree, numbers):
        typed.values(literal(node), source)
    if not (months := typed.months):
        return ""
    found, offsets = typed.found, within_one_year(tree, numbers, months)
    found.copied += _copied_weeks(tree, months)
    found.doubts += _doubts(tree, numbers, months)
    found.doubts += _moving_starts(
        ast.unparse(tree), [*filter(None, map(offset_of, found.used))], months
    )
    if stops := [
        name for n, name in enumerate(NAMES["en"]) if any(not 0 <= n + x < 12 for x in offsets)
    ]:
        found.doubts.append(
            f"It will stop in {' and '.join(stops)}, since its code looks for another month in the "
            "same year. Ask in the chat for code that allows for the new year, and save again."
        )
    return "".join(f"GIVEN.require_same_year({offset})\n" for offset in offsets)


def _literals(tree: ast.AST, slotted: Collection[ast.AST]) -> Iterator[tuple[ast.expr, str]]:
    """Lists, dictionaries and whatever is given a name, with their source."""
    parents = parents_in(tree)
    for node in (one for one in ast.walk(tree) if isinstance(one, ast.expr)):
        parent = parents[node]
        is_named = isinstance(node, ast.Constant) and isinstance(parent, ast.Assign)
        is_a_row = isinstance(node, ast.Tuple) and isinstance(parent, ast.List | ast.Assign)
        is_data = is_named or is_a_row or isinstance(node, ast.List | ast.Dict)
        is_fixed = is_data and not any(one in slotted for one in ast.walk(node))
        if is_fixed and not _is_for_looks(parent, parents):
            yield node, ast.unparse(parent if is_named or is_a_row else node)


def _copied_weeks(tree: ast.AST, months: Months) -> Iterator[str]:
    """Their numbers in the year, or how many the month has."""
    weeks = {day.isocalendar().week for day in _days_of(months)}
    for name, value in named_values(tree):
        is_a_range = isinstance(value, ast.Call) and called(value) == "range"
        numbers = {
            *map(number_in, ast.walk(value) if is_a_range else getattr(value, "elts", [value]))
        }
        is_a_count = _COUNT_OF_WEEKS.fullmatch(name) and number_in(value) in (4, 5)
        is_per_week = _WEEK.search(name) and re.search(r"/ [45]\b(?!\.)", ast.unparse(value))
        if is_a_count or is_per_week or (_WEEK.search(name) and numbers & weeks - {1}):
            yield f"“{ast.unparse(value)}” for “{name}”"


def _doubts(tree: ast.AST, slotted: Collection[ast.AST], months: Months) -> Iterator[str]:
    """A sentence for each number that is the month's own, or its length, perhaps by chance."""
    parents, rules, days = parents_in(tree), rules_in(tree), last_day_of(months.index)
    for node in (one for one in ast.walk(tree) if one not in slotted and one not in rules):
        number, parent = number_in(node), parents.get(node, node)
        if number is None or _is_for_looks(parent, parents):
            continue
        source = ast.unparse(parents[parent] if isinstance(parent, ast.keyword) else parent)
        if number == days or (number == days - 1 and "days" in source):
            meaning = "the length of the month"
        elif number == months.index % 12 + 1 > 2 and _picks(parent):
            meaning = "the month"
        elif number in (4, 5) and "week" in source.lower():
            meaning = "how many weeks the month has"
        else:
            continue
        yield (
            f"The {number} in “{source[:80]}” stays {number} in every month. If it stands for "
            f"{meaning}, ask in the chat for that to be worked out, and save again."
        )


def _moving_starts(code: str, offsets: Collection[int], months: Months) -> Iterator[str]:
    """An earlier month may have been meant as the start of a year or a quarter, which stays."""
    starts = {-(months.index % (12 if one["year"] else 3)) for one in _TO_DATE.finditer(code)}
    earliest = min((one for one in offsets if one > -12), default=0)
    if earliest < -2 or earliest in starts - {0}:
        first = _days_of(months, earliest)[0]
        yield (
            f"{first:%B %Y} moves along with the month that you ask for. If it stands for the "
            "start of a year or a quarter, ask in the chat for that to be worked out from the "
            "month, and save again."
        )


def _picks(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) or isinstance(getattr(node, "ops", [None])[0], ast.Eq)


def _is_for_looks(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> bool:
    node = parents[node] if isinstance(node, ast.Tuple) else node
    if isinstance(node, ast.Assign):
        return bool(_LOOKS.fullmatch(re.split(r"[._]", ast.unparse(node.targets[0]))[-1]))
    name = called(node) if isinstance(node, ast.Call) else getattr(node, "arg", None)
    return bool(_LOOKS.fullmatch(name or ""))


def _days_of(months: Months, offset: int = 0) -> list[date]:
    year, month = divmod(index := months.index + offset, 12)
    return [date(year, month + 1, day + 1) for day in range(last_day_of(index))]
