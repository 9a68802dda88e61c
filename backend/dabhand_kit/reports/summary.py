"""A report's figures: its totals, over everything and for each group."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dabhand_kit import figures
from dabhand_kit.figures import Figure
from dabhand_kit.reports.parts import Period, ReportGroup, ReportTotal, ReportValue
from dabhand_kit.reports.periods import Span, fitting
from dabhand_kit.reports.plan import Plan
from dabhand_kit.reports.records import Record, cited
from dabhand_kit.reports.selection import Selection, figure_of

NOT_GIVEN = "Not given"

_MOST_GROUPS = 500
_MEASURES = {"sum": "sum", "mean": "mean", "lowest": "smallest", "highest": "largest"}

Figures = dict[str, Figure | None]
"""By total."""


@dataclass(frozen=True)
class Group:
    name: Figure | Span | None
    """None for those that lack the value."""
    figures: Figures


@dataclass(frozen=True)
class Breakdown:
    asked: ReportGroup
    by: ReportValue
    per: Period | None
    totals: list[ReportTotal]
    groups: list[Group]
    """Dates in order, and anything else with the largest first."""

    def name_of(self, group: Group, short: bool = False) -> str:
        if isinstance(group.name, Span) and self.per:
            return group.name.name(self.per, short)
        return cited(group.name) if isinstance(group.name, Figure) else NOT_GIVEN

    @property
    def heading(self) -> str:
        is_own = self.per in (None, "day") or (self.per == "month" and self.by.kind == "month")
        return self.by.name if is_own else str(self.per).capitalize()


@dataclass(frozen=True)
class Summary:
    plan: Plan
    records: Sequence[Record]
    span: Span | None
    count: Figure
    figures: Figures
    breakdowns: list[Breakdown]


def summarise(plan: Plan, records: Sequence[Record], asked: Span | None) -> Summary:
    """There must be some records. Raises `ValueError`."""
    whole, span = Selection(records), asked
    dated = plan.values.get(plan.period) or next(
        (one for one in plan.values.values() if one.is_dated), None
    )
    if dated and asked:
        whole = whole.narrowed(records, dated, asked)
    elif dated and (days := [day for one in records if (day := one.day(dated))]):
        span = Span(min(days), max(days))
    count, totals = whole.count(), _figures(plan, plan.totals, whole, "")
    assert count is not None
    breakdowns = [_breakdown(plan, group, whole) for group in plan.groups]
    groups = [group for one in breakdowns for group in one.groups]
    every = [count.named(plan.things), *totals.values(), *(group.name for group in groups)]
    every += [figure for group in groups for figure in group.figures.values()]
    figures.record(one for one in every if isinstance(one, Figure))
    return Summary(plan, records, span, count, totals, breakdowns)


def _breakdown(plan: Plan, asked: ReportGroup, whole: Selection) -> Breakdown:
    by = plan.values[asked.by]
    per = _period(asked, by, whole.records)
    alike: dict[Span | str | None, list[Record]] = defaultdict(list)
    for one in whole.records:
        day, cell = one.day(by), one.get(by)
        text = None if cell is None else str(cell).casefold()
        alike[Span.round(day, per) if day and per else text].append(one)
    if len(alike) > _MOST_GROUPS:
        raise ValueError(
            f"Grouping by {by.name} gives {len(alike):,} groups, and {_MOST_GROUPS} is the most. "
            "Give it fewer files, or have the skill group by something broader."
        )
    # A document's own value cannot be shared out among its rows.
    of_documents = {id for id, one in plan.values.items() if by.is_column and not one.is_column}
    totals = [one for one in plan.totals if of_documents.isdisjoint((one.of, one.over))]
    groups = []
    for key, records in alike.items():
        span = key if isinstance(key, Span) else None
        said = span.name(per) if span and per else records[0].written(by) or NOT_GIVEN
        found = _figures(plan, totals, whole.narrowed(records, by, span), said)
        groups.append(Group(span or figure_of(records[0], by), found))
    unsorted = Breakdown(asked, by, per, totals, groups)
    return replace(unsorted, groups=sorted(groups, key=lambda one: _order(one, unsorted)))


def _period(asked: ReportGroup, by: ReportValue, records: Sequence[Record]) -> Period | None:
    if not by.is_dated:
        return None
    per = asked.per or fitting([day for one in records if (day := one.day(by))])
    return "month" if by.kind == "month" and per in ("day", "week") else per


def _order(group: Group, breakdown: Breakdown) -> tuple[object, ...]:
    if group.name is None or isinstance(group.name, Span):
        return group.name is None, group.name
    lead = group.figures.get(breakdown.asked.charted, next(iter(group.figures.values()), None))
    return False, lead is None, lead is not None and -lead.value, group.name.value.casefold()


def _figures(plan: Plan, totals: Sequence[ReportTotal], some: Selection, whose: str) -> Figures:
    found = {one.id: _figure(plan, one, some) for one in totals}
    for total in totals:
        if (figure := found[total.id]) is not None:
            figure.named(", ".join(filter(None, [total.name, whose])))
    return found


def _figure(plan: Plan, total: ReportTotal, some: Selection) -> Figure | None:
    value = plan.values.get(total.of)
    if total.how == "count" or value is None:
        return some.count(value)
    if total.how in _MEASURES:
        return some.measure(_MEASURES[total.how], value)
    both = some.with_all(value, under := plan.values[total.over])
    top, bottom = both.measure("sum", value), both.measure("sum", under)
    return None if top is None or bottom is None or bottom == 0 else top / bottom
