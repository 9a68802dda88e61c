"""What a report says in words."""

from collections.abc import Iterator

from dabhand_kit.figures import Figure
from dabhand_kit.reports.parts import ReportTotal
from dabhand_kit.reports.records import Gathered, listed
from dabhand_kit.reports.summary import Breakdown, Group, Summary
from dabhand_kit.reports.writing import Style, worded
from dabhand_kit.wording import plain

_MOST_IN_A_SENTENCE = 4
_MOST_FILES = 12


def headline(summary: Summary, styles: dict[str, Style]) -> str:
    plan, when = summary.plan, f", for {summary.span.in_months}" if summary.span else ""
    things = worded(plan.things, begins=False)
    if summary.count == 1:
        things = things.removesuffix("s") if not things.endswith(("ies", "ses", "hes")) else things
    said = [
        (worded(total.name, begins=False), styles[total.id].whole(figure))
        for total in plan.totals
        if (total.of or total.how != "count") and (figure := summary.figures[total.id]) is not None
    ][:_MOST_IN_A_SENTENCE]
    clauses = [f"{name} {'came ' * (not n)}to **{text}**" for n, (name, text) in enumerate(said)]
    covers = f"This report covers {summary.count} {things}{when}."
    return f"{covers} In all, {listed(clauses)}." if clauses else covers


def extremes(breakdown: Breakdown, styles: dict[str, Style]) -> str:
    """Which groups were highest and lowest, if any were."""
    if not (total := leading(breakdown)):
        return ""
    known = [
        (group, figure)
        for group in breakdown.groups
        if group.name is not None and (figure := group.figures[total.id]) is not None
    ]
    if len({figure.value for _, figure in known}) < 2:
        return ""

    def at(figure: Figure) -> str:
        named = listed([breakdown.name_of(group) for group, one in known if one == figure], 3)
        joint = {None: "for", "day": "on", "week": "in the week"}.get(breakdown.per, "in")
        return f"{styles[total.id].whole(figure)} {joint} {named}"

    figures = [figure for _, figure in known]
    by, name = (worded(one, begins=False) for one in (breakdown.heading, total.name))
    return f"By {by}, {name} ranged from {at(min(figures))} to {at(max(figures))}."


def leading(breakdown: Breakdown) -> ReportTotal | None:
    chosen = [one for one in breakdown.totals if one.id == breakdown.asked.charted]
    return next(iter(chosen or breakdown.totals), None)


def share(summary: Summary, breakdown: Breakdown, group: Group) -> Figure | None:
    """Of the leading total, where that is one which its groups add up to."""
    total = leading(breakdown)
    if not total or total.how not in ("sum", "count") or breakdown.per:
        return None
    part, whole = group.figures[total.id], summary.figures[total.id]
    every = [one.figures[total.id] for one in breakdown.groups]
    if part is None or whole is None or whole == 0 or any(f is not None and f < 0 for f in every):
        return None
    return (part / whole).named(f"Share of {total.name}")


def notes(summary: Summary, found: Gathered) -> Iterator[str]:
    plan, things = summary.plan, worded(summary.plan.things, begins=False)
    for id in dict.fromkeys(id for one in plan.totals for id in (one.of, one.over) if id):
        if any(one.get(plan.values[id]) is None for one in summary.records):
            name = worded(plan.values[id].name, begins=False)
            yield f"Some {things} have no value for {name}. Its totals are of those that do."
    if found.undated:
        name = worded(plan.values[plan.period].name, begins=False)
        yield f"Some {things} have no {name}, so they are not counted in any month."
    for files, why in (
        (found.left_out, "Left out, as was asked"),
        (found.not_used, "Not used, having none of the values"),
    ):
        if files:
            yield f"{why}: {listed([*map(plain, files)], _MOST_FILES)}."
