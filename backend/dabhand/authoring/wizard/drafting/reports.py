"""A report as a model proposes it, and the recipe that is left once its slips are taken out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from dabhand.authoring.reports.recipe import LONGEST_NAME, Recipe, problems
from dabhand.authoring.wizard.blueprint import distinct, one_line
from dabhand.authoring.wizard.drafting.lenient import Entry, Lenient, Several, Text
from dabhand.text import folded
from dabhand.wording import capital
from dabhand_kit.reports.parts import (
    Period,
    ReportCheck,
    ReportGroup,
    ReportTotal,
    ReportValue,
    ValueKind,
)
from dabhand_kit.reports.usage import usage_of

_COUNT = ReportTotal("documents", "Documents", "count")


class ProposedValue(Lenient):
    name: Text = ""
    kind: ValueKind = "number"
    """count: a whole number. precise: it may have three decimals. month: a date with no day."""
    labels: Several[Entry] = Field(default_factory=list)
    """The words that stand before it, or head its column, copied exactly from the samples."""
    is_column: bool = False
    """True if it is read from every row of a table, and false if it is stated once in a file."""
    required: bool = True


class ProposedTotal(Lenient):
    name: Text = ""
    how: Literal["sum", "mean", "count", "lowest", "highest", "ratio", "percentage"] | None = None
    of: Text = ""
    """A value's name. A count of files or rows has none."""
    over: Text = ""
    """The value that a ratio or percentage divides by."""


class ProposedGroup(Lenient):
    by: Text = ""
    """The name of a value that is a date or text."""
    per: Period | None = None
    chart: Literal["bar", "line", "pie", "none"] = "bar"


class ProposedCheck(Lenient):
    kind: Literal["range", "not_above", "unique"] | None = None
    of: Text = ""
    other: Text = ""
    """The value that it must not be above, or must be unique together with."""
    least: float | None = None
    most: float | None = None


class ProposedReport(Lenient):
    values: Several[ProposedValue] = Field(default_factory=list)
    totals: Several[ProposedTotal] = Field(default_factory=list)
    groups: Several[ProposedGroup] = Field(default_factory=list)
    checks: Several[ProposedCheck] = Field(default_factory=list)

    def recipe(self, old: Recipe) -> tuple[Recipe, list[str]]:
        """With the names of the parts that made no sense. Its format and template stay."""
        values = {_key(one.name): _value(one) for one in self.values[:30] if _key(one.name)}
        dated = [one.id for one in values.values() if one.is_dated]
        fresh = {"values": [*values.values()], "period": "".join(dated[:1])}
        recipe = old.model_copy(update=fresh | {"totals": [], "groups": [], "checks": []})
        dropped = []
        for kind, name, part in self._parts({key: one.id for key, one in values.items()}):
            try:
                longer = Recipe(**dict(recipe) | {kind: [*getattr(recipe, kind), part]})
            except ValueError:
                longer = Recipe()
            if problems(longer.model_copy(update={"totals": longer.totals or [_COUNT]})):
                dropped.append(name)
            else:
                recipe = longer
        usual = [total for one in recipe.values if (total := usage_of(one).total)]
        return recipe.model_copy(update={"totals": recipe.totals or usual[:8] or [_COUNT]}), dropped

    def _parts(self, ids: dict[str, str]) -> Iterator[tuple[str, str, object]]:
        def id_of(name: str) -> str:
            return ids.get(_key(name), name)

        for total in self.totals:
            name = _name(total.name or total.of)
            made = ReportTotal(name, name, of=id_of(total.of), over=id_of(total.over))
            yield "totals", f"the total “{name}”", total.how and replace(made, how=total.how)
        for group in self.groups:
            grouping = ReportGroup(id_of(group.by), per=group.per, chart=group.chart)
            yield "groups", f"the grouping by “{_name(group.by)}”", grouping
        for one in self.checks:
            check = one.kind and ReportCheck(
                one.kind, of=id_of(one.of), other=id_of(one.other), least=one.least, most=one.most
            )
            yield "checks", f"a check of “{_name(one.of)}”", check


def _name(text: str) -> str:
    name = one_line(text.replace("_", " "))[:LONGEST_NAME].strip()
    return capital(name)


def _key(name: str) -> str:
    return folded(_name(name))


def _value(one: ProposedValue) -> ReportValue:
    name = _name(one.name)
    labels = [
        label for label in distinct(x.strip(": ") for x in one.labels) if len(label) <= LONGEST_NAME
    ]
    return ReportValue(
        name, name, one.kind, (*labels,) or (name,), is_column=one.is_column, required=one.required
    )
