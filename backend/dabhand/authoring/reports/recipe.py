"""What the wizard was told about a report. It may be half done: `problems` says what it lacks."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from dabhand_kit.reports.parts import (
    ReportBlank,
    ReportCheck,
    ReportGroup,
    ReportTotal,
    ReportValue,
)

LONGEST_NAME = 60

_CONFIG = ConfigDict(
    frozen=True, allow_inf_nan=False, json_schema_serialization_defaults_required=True
)


class ReportTemplate(BaseModel):
    """A Word file, once it has been made ready to be filled in."""

    model_config = _CONFIG

    name: str
    blanks: list[ReportBlank] = Field(max_length=200)
    has_placeholders: bool
    """Of its own."""
    keeps_text: bool
    """Else only its look and its letterhead are kept."""
    removed: list[str]
    """The first few of the lines that were taken out."""
    standing: list[str]
    """The first few of the lines that stay, though they hold a figure."""


class Recipe(BaseModel):
    model_config = _CONFIG

    values: list[ReportValue] = Field([], max_length=30)
    totals: list[ReportTotal] = Field([], max_length=12)
    groups: list[ReportGroup] = Field([], max_length=6)
    checks: list[ReportCheck] = Field([], max_length=30)
    period: str = ""
    """The date by which each run may be kept to some months."""
    counted: str = ""
    """What the documents or rows are called: "Inspections"."""
    lists_each: bool = True
    """Whether the report ends with a line for each of them."""
    month_first: bool | None = None
    """For a column of dates such as 03/04/2026, where no file shows which is meant."""
    format: Literal["docx", "xlsx", "pdf"] = "docx"
    template: ReportTemplate | None = None


def problems(recipe: Recipe) -> list[str]:
    """What stands between it and a skill, in plain words."""
    if not recipe.values:
        return ["Add a sample, and point at a value in it for the report to use."]
    found = [*_of_names(recipe), *_of_totals(recipe), *_of_groups(recipe), *_of_checks(recipe)]
    return [*dict.fromkeys(found)]


def _of_names(recipe: Recipe) -> Iterator[str]:
    for what, parts in (("value", recipe.values), ("total", recipe.totals)):
        names = [one.name.strip() for one in parts]
        if not all(names):
            yield f"Give each {what} a name."
        for name, times in Counter(map(str.casefold, filter(None, names))).items():
            if times > 1:
                yield f"Two {what}s are called “{name}”. Rename one."
        if len({one.id for one in parts}) < len(parts):
            yield f"One {what} is there twice. Remove one of the two."
    for value in recipe.values:
        if not all(0 < len(text.strip()) <= LONGEST_NAME for text in (value.id, *value.labels)):
            yield f"A label of {value.name} is empty or too long. Point at the value again."


def _of_totals(recipe: Recipe) -> Iterator[str]:
    numbers = {one.id for one in recipe.values if one.is_number}
    if not recipe.totals:
        yield "Choose at least one total."
    for total in recipe.totals:
        allowed = {"", *(one.id for one in recipe.values)} if total.how == "count" else numbers
        if total.of not in allowed:
            yield f"Choose the number that “{total.name}” is worked out from."
        elif total.how in ("ratio", "percentage") and total.over not in numbers:
            yield f"Choose the number that “{total.name}” is divided by."


def _of_groups(recipe: Recipe) -> Iterator[str]:
    values = {one.id: one for one in recipe.values}
    if any(group.by not in values or values[group.by].is_number for group in recipe.groups):
        yield "Choose a date or some text for each grouping."
    if recipe.period and not (recipe.period in values and values[recipe.period].is_dated):
        yield "Choose the date that says which month something belongs to."


def _of_checks(recipe: Recipe) -> Iterator[str]:
    values = {one.id: one for one in recipe.values}
    for check in recipe.checks:
        value, other = values.get(check.of), values.get(check.other)
        if value is None or (check.other and other is None):
            yield "Choose the value that each check is about."
        elif check.kind == "not_above":
            both = [value, other] if other and other is not value else []
            if not both or not (all(v.is_number for v in both) or all(v.is_dated for v in both)):
                yield f"Choose another number or date to compare {value.name} with."
        elif check.kind == "range":
            if not value.is_number or (check.least is None and check.most is None):
                yield f"Give the least or the most that {value.name} may be."
            elif check.least is not None and check.most is not None and check.least > check.most:
                yield f"The least that {value.name} may be is more than the most. Swap them."


def problems_of_template(recipe: Recipe) -> Iterator[str]:
    grouped = {one.by for one in recipe.groups}
    offered = dict.fromkeys(("table", "chart", "group"), grouped) | {
        "total": {one.id for one in recipe.totals},
        "value": {one.id for one in recipe.values},
    }
    for blank in recipe.template.blanks if recipe.template and recipe.format != "xlsx" else ():
        if blank.fill in offered and blank.of not in offered[blank.fill]:
            yield f"Choose what goes in the template's “{blank.name}”."
