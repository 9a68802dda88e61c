"""What a grouping's chart shows, so that it can be read whatever the data turns out to be."""

from dataclasses import dataclass

from dabhand_kit.reports.parts import ReportTotal
from dabhand_kit.reports.summary import Breakdown, Group

_MOST_PANELS, _MOST_BARS, _MOST_SLICES, _LEAST_POINTS = 3, 12, 7, 3


@dataclass(frozen=True)
class Chart:
    kind: str
    totals: list[ReportTotal]
    groups: list[Group]
    """The first of the grouping's own."""
    caption: str


def chart_of(breakdown: Breakdown) -> Chart | None:
    kind, groups, caption = breakdown.asked.chart, breakdown.groups, ""
    if breakdown.per:
        groups = [one for one in groups if one.name is not None]
        caption = "Each week is shown at its last day." * (breakdown.per == "week")
    elif len(groups) > _MOST_BARS:
        groups, caption = groups[:_MOST_BARS], "Only the largest are drawn."
    drawable = [t for t in breakdown.totals if any(g.figures[t.id] is not None for g in groups)]
    totals = [one for one in drawable if one.id == breakdown.asked.charted] or drawable
    if kind == "none" or len(groups) < 2 or not totals:
        return None
    first = [figure.value for one in groups if (figure := one.figures[totals[0].id]) is not None]
    fits_a_pie = len(breakdown.groups) <= _MOST_SLICES and min(first) >= 0 and max(first) > 0
    if (kind == "pie" and not fits_a_pie) or (kind == "line" and len(groups) < _LEAST_POINTS):
        kind = "bar"
    return Chart(kind, totals[: 1 if kind == "pie" else _MOST_PANELS], groups, caption)
