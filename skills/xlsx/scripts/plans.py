"""What each column of a new sheet is to hold, from its data and what the spec says of it."""

import re
from dataclasses import dataclass, replace
from typing import Any

from dabhand_kit.options import call
from dabhand_kit.outline.parsing import text
from dabhand_kit.records.columns import Column
from dabhand_kit.records.loading import Records, index_of

_COUNT = re.compile(r"=?(?:COUNT[A-Z]*|ROWS)\([^()]*\)", re.IGNORECASE)
_LONG_TEXT = 60


@dataclass(frozen=True)
class Plan:
    name: str
    format: str = "General"
    formula: str | None = None
    total: str | None = None
    wraps: bool = False


def plans_of(data: list[Column], given: dict[str, Any]) -> list[Plan]:
    plans = [*map(_from_data, data)]
    for name, options in given.items():
        names = [plan.name for plan in plans]
        try:
            is_new = not data or (
                "formula" in options and name.casefold() not in map(str.casefold, names)
            )
            if is_new:
                plans.append(Plan(" ".join(text(name).split())))
            number = len(names) if is_new else index_of(name, names)
            plans[number] = call(_with_options, options, plans[number])
        except ValueError as error:
            raise ValueError(f"Column '{name}': {error}") from None
    return plans


def grouped(records: Records) -> Records:
    """Each value of its one column once. SUMIFS takes "North" and "north" for one, so they are."""
    (column,) = records.columns
    firsts: dict[str, int] = {}
    for row, value in enumerate(column.values):
        if value is not None:
            firsts.setdefault(str(value).casefold(), row)
    values = [column.values[row] for row in firsts.values()]
    references = [column.references[row] for row in firsts.values() if column.references]
    blanks = column.values.count(None)
    note = f"{blanks:,} rows have no '{column.name}', and so are in no group."
    return Records([replace(column, values=values, references=references)], [note] * bool(blanks))


def _from_data(column: Column) -> Plan:
    texts = [value for value in column.values if isinstance(value, str)]
    # In any other format, Excel turns such text into a number or a formula once it is edited.
    is_fragile = column.format == "General" and any(re.match(r"[-=+@]|\d+$", t) for t in texts)
    wraps = any(len(words) > _LONG_TEXT or "\n" in words for words in texts)
    return Plan(column.name, "@" if is_fragile else column.format, wraps=wraps)


def _with_options(
    plan: Plan, formula: str | None = None, format: str | None = None, total: str | None = None
) -> Plan:
    usual = plan.format
    if formula and usual in ("General", "@"):
        usual = "#,##0" if _COUNT.fullmatch(formula) else "#,##0.00"
    return replace(plan, formula=formula, format=format or usual, total=total)
