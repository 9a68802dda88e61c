"""The report's words. Each figure in them is a reference, which is filled in at hand-over."""

from collections.abc import Iterator, Sequence
from statistics import median

import further_layout
import rhythm
from dabhand_kit.figures import Figure
from dabhand_kit.wording import plain, with_article
from months import joined, spelled, weeks_ending
from names import named, spoken
from report import Report
from totals import Totals, change
from weeks import Week

_MOST_FILES_NAMED = 8
_UNUSUAL_FACTOR = 5


def message(report: Report) -> str:
    """For the chat: the result, and anything to look at before the report is sent on."""
    result = " ".join(filter(None, [headline(report), comparison(report), further(report)]))
    advice = [text for one in report.further for text in further_layout.advice(one, report)]
    return "\n\n".join([result, *_cautions(report), *advice])


def further(report: Report) -> str:
    return " ".join(further_layout.sentence(one, report) for one in report.further)


def headline(report: Report) -> str:
    whole = report.whole
    period = f"{'from' if len(report.months) > 2 else 'in'} {whole.name},"
    opening = f"So far {period}" if report.is_in_progress else period[0].upper() + period[1:]
    rate = "" if whole.rate is None else f", {with_article(spoken.rate)} of {whole.rate:.1%}"
    sentences = [
        f"{opening} there were **{whole.tickets} {spoken.tickets}** and "
        f"**{whole.escalations} {spoken.escalations}** over {_weeks(whole)}{rate}."
    ]
    if report.is_in_progress:
        sentences.append(
            f"{report.months[-1].name} is still in progress: these figures run to the week "
            f"ending {ending(whole.weeks[-1])}."
        )
    if report.weeks_awaited:
        sentences.append(f"There is no report yet for {weeks_ending(report.weeks_awaited)}.")
    if report.weeks_left_out:
        sentences.append(
            f"The figures leave out {weeks_ending(report.weeks_left_out)}, as was asked."
        )
    return " ".join(sentences)


def comparison(report: Report) -> str:
    if (before := report.before_last) is None:
        return ""
    last, month = report.last, report.months[-1]
    text = (
        f"{month.name} averaged {last.weekly_tickets:,.0f} {spoken.tickets} a week, "
        f"{_movement(before.weekly_tickets, last.weekly_tickets, spoken.tickets)} "
        f"{before.weekly_tickets:,.0f} in {month.previous.name}. "
        f"{named.escalations} averaged {last.weekly_escalations:,.1f} a week, "
        f"{_movement(before.weekly_escalations, last.weekly_escalations, spoken.escalations)} "
        f"{before.weekly_escalations:,.1f}"
    )
    if before.rate is None or last.rate is None:
        return f"{text}."
    if before.rate.text(".1%") == last.rate.text(".1%"):
        return f"{text}, and the {spoken.rate} stayed at {last.rate:.1%}."
    verb = "rose" if last.rate > before.rate else "fell"
    return f"{text}, and the {spoken.rate} {verb} from {before.rate:.1%} to {last.rate:.1%}."


def highlights(report: Report) -> str:
    sentences, weeks = [], report.whole.weeks
    busiest = max(weeks, key=lambda week: week.tickets)
    if len(weeks) > 1 and [week.tickets for week in weeks].count(busiest.tickets) == 1:
        sentences.append(
            f"The busiest week ended on {ending(busiest)}, with {busiest.tickets} {spoken.tickets}."
        )
    if report.issues and not report.issues[0].is_catch_all:
        first = report.issues[0]
        sentences.append(
            f"“{first.name}” led the weekly lists of issues, "
            f"with at least {first.tickets} {spoken.tickets}."
        )
    return " ".join(sentences)


def why_averages(report: Report) -> str:
    lengths = [f"{month.name} has {_weeks(totals)}" for month, totals in report.by_month.items()]
    said = f"{joined(lengths)}. " if len(lengths) <= 3 else ""
    return f"{said}Months differ in length, so the change compares weekly averages."


def notes(report: Report) -> Iterator[str]:
    weeks = report.whole.weeks
    if report.months[0].previous not in report.by_month:
        why = (
            "incomplete or need review" if report.is_month_before_flawed else "not among the files"
        )
        yield f"There is no comparison with {report.months[0].previous}: its reports are {why}."
    for one in report.further:
        yield from further_layout.gaps(one, report)
    is_told = any(one.is_response for one in report.further)
    for what, lacking in (
        ("first response time", [w.ending for w in weeks if w.response is None and not is_told]),
        ("list of top issues", [week.ending for week in weeks if not week.issues]),
    ):
        having = [week.ending for week in weeks if week.ending not in lacking]
        if not having:
            yield f"No {what} could be read for any week."
        elif len(lacking) > len(having):
            yield f"A {what} could be read only for {weeks_ending(having)}."
        elif lacking:
            yield f"No {what} could be read for {weeks_ending(lacking)}."
    if any(week.stated_ending is None for week in weeks):
        yield "A week that is given by its first day is taken to end six days later."
    if report.files_left_out:
        yield f"Left out, as was asked: {_files(report.files_left_out)}."
    yield from _cautions(report)


def _cautions(report: Report) -> Iterator[str]:
    weeks = report.whole.weeks
    usual = median(week.tickets.value for week in weeks)
    for week in weeks if len(weeks) > 2 else ():
        if not usual / _UNUSUAL_FACTOR <= week.tickets.value <= usual * _UNUSUAL_FACTOR:
            yield (
                f"The {week.tickets} {spoken.tickets} of the week ending {ending(week)} are far "
                "from the other weeks' counts, and may be a slip."
            )
    for one, other in rhythm.uneven([week.ending for week in weeks]):
        yield f"The weeks ending {spelled(one)} and {spelled(other)} are not a week apart."
    for unread in report.unread:
        yield f"“{unread.label}” could not be read for any week, so it is left out."
    if report.not_used:
        yield f"Not used, as no figures for this period were read there: {_files(report.not_used)}."


def ending(week: Week, format: str = "") -> str:
    if week.stated_ending is not None:
        return week.stated_ending.ref(format)
    return f"{week.ending.day} {week.ending:%b}" if format else spelled(week.ending)


def _weeks(totals: Totals) -> str:
    return f"{totals.week_count} week{'s' * (totals.week_count != 1)}"


def _movement(before: Figure, after: Figure, what: str) -> str:
    if (moved := change(before, after, "")) is None or abs(moved.value) < 0.0005:
        return "against"
    size = abs(moved).named(f"Change in {what} a week")
    return f"{'up' if moved > 0 else 'down'} {size:.1%} from"


def _files(paths: Sequence[str]) -> str:
    """A name is plain text, even one that looks like emphasis or a reference."""
    names = [*map(plain, paths)]
    others = ["others"] * (len(names) > _MOST_FILES_NAMED)
    return joined([*names[:_MOST_FILES_NAMED], *others])
