"""A recipe to begin from, for fields that a model or an earlier conversation named."""

from collections.abc import Sequence

from dabhand.authoring.reports.recipe import Recipe
from dabhand.figures.extraction.fields import FieldSpec
from dabhand_kit.reports.parts import ReportGroup, ReportTotal, ReportValue, ValueKind
from dabhand_kit.reports.usage import usage_of

_MOST_VALUES, _MOST_TOTALS = 30, 8


def first_recipe(fields: Sequence[FieldSpec]) -> Recipe:
    """Lists are left out."""
    values = [_value(one) for one in fields if one.type != "list"][:_MOST_VALUES]
    totals, groups = list[ReportTotal](), list[ReportGroup]()
    for value in values:
        usage = usage_of(value)
        totals += [usage.total] if usage.total else []
        groups += [usage.group] if usage.group else []
    return Recipe(
        values=values,
        totals=totals[:_MOST_TOTALS] or [ReportTotal("documents", "Documents", "count")],
        groups=groups[:2],
        period=next((one.id for one in values if one.is_dated), ""),
    )


def _value(field: FieldSpec) -> ReportValue:
    number: ValueKind = "count" if field.whole else "number" if field.thousands else "precise"
    return ReportValue(
        id=field.name,
        name=field.name[:1].upper() + field.name[1:].replace("_", " "),
        kind=number if field.type == "number" else "date" if field.type == "date" else "text",
        labels=tuple(field.labels),
        places=tuple(field.places),
        required=field.required,
        of_range=field.of_range,
    )
