"""How a further figure is shown and spoken of."""

from collections.abc import Iterator, Sequence

from further import Further
from months import weeks_ending
from names import spoken
from report import Report
from weeks import Week

MISSING = "–"

_TOTALLED = {
    "sum": "is the sum of the weeks",
    "mean": "is the mean of the weeks",
    "weighted": f"is the mean of the weeks, weighted by their {spoken.tickets}",
    "last": "is that of the last week",
    "none": "is not totalled",
}


def overall(further: Further, report: Report) -> str | None:
    figure = further.over(report.whole.weeks, report.whole.name)
    return None if figure is None else further.written(figure)


def tile(further: Further, report: Report) -> dict[str, str] | None:
    return (
        {"value": value, "label": further.heading} if (value := overall(further, report)) else None
    )


def column(further: Further, report: Report) -> list[str]:
    """Its heading, each week, and all weeks."""
    cells = [*map(further.of_week, report.whole.weeks), overall(further, report)]
    return [further.heading, *(cell or MISSING for cell in cells)]


def series(further: Further, weeks: Sequence[Week]) -> dict[str, object]:
    return {"name": further.heading, "values": [*map(further.of_week, weeks)]}


def how_totalled(further: Sequence[Further], report: Report) -> list[str]:
    ways = (one.totalled if overall(one, report) else "none" for one in further)
    return [
        f"For all weeks, “{one.heading}” {_TOTALLED[way]}."
        for one, way in zip(further, ways, strict=True)
    ]


def sentence(further: Further, report: Report) -> str:
    def said(value: str) -> str:
        if further.unit in ("£", "€", "$"):
            return further.unit + value
        shown = "" if further.unit.startswith("out of") else further.unit
        return f"{value}{'' if shown == '%' else ' '}{shown}".strip()

    if (value := overall(further, report)) is None:
        known = [week for week in report.whole.weeks if week.ending in further.by_week]
        known.sort(key=lambda week: further.by_week[week.ending])
        low, high = (said(further.of_week(week) or "") for week in (known[0], known[-1]))
        where = "in the weeks that give it" if len(known) < len(report.whole.weeks) else "by week"
        if further.by_week[known[0].ending] == further.by_week[known[-1].ending]:
            return f"{further.label} was {low} {where.replace('by week', 'in each week')}."
        return f"{further.label} ranged from {low} to {high} {where}."
    verb = {"sum": "came to", "last": "ended at"}.get(further.totalled, "averaged")
    text, before = f"{further.label} {verb} **{said(value)}**", report.before_last
    # Months differ in length, so their sums cannot be compared.
    is_comparable = before and len(report.months) == 1 and further.totalled != "sum"
    if before and is_comparable and (was := further.over(before.weeks, before.name)) is not None:
        text += f", against {said(further.written(was))} in {report.months[0].previous.name}"
    return f"{text}."


def gaps(further: Further, report: Report) -> Iterator[str]:
    if lacking := [w.ending for w in report.whole.weeks if w.ending not in further.by_week]:
        so = "" if overall(further, report) else ", so it is not totalled"
        yield f"“{further.label}” could not be read for {weeks_ending(lacking)}{so}."


def advice(further: Further, report: Report) -> Iterator[str]:
    """For the chat only."""
    why = [further.doubts[w.ending] for w in report.whole.weeks if w.ending in further.doubts]
    yield from (f"{gap} {' '.join(why[:1])}".strip() for gap in gaps(further, report))
    if further.totalled == "none":
        yield f"“{further.label}” is not totalled. If it should be, ask for its sum, mean or last."
