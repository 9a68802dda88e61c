"""The report as an outline for the `docx` skill."""

from collections.abc import Iterator
from typing import Any

import sentences
from dabhand_kit.figures import Figure
from folder import REPORT_NAME
from report import Report
from totals import change, ratio

Block = dict[str, Any]

_MOST_ISSUES = 8


def outline(report: Report) -> Block:
    period = report.whole.name + " (in progress)" * report.is_in_progress
    sections = (_summary, _trend, _weeks, _months, _issues, _notes)
    return {
        "title": REPORT_NAME,
        "subtitle": period,
        "footer": f"{REPORT_NAME}, {period}",
        "blocks": [block for section in sections for block in section(report)],
    }


def _summary(report: Report) -> Iterator[Block]:
    whole = report.whole
    yield {
        "tiles": [
            {"value": f"{whole.tickets}", "label": "Tickets"},
            {"value": f"{whole.escalations}", "label": "Escalations"},
            {"value": _cell(whole.rate, ".1%"), "label": "Escalation rate"},
            {"value": f"{whole.weekly_tickets:,.0f}", "label": "Tickets a week"},
        ]
    }
    yield {"heading": "Summary"}
    texts = (sentences.headline(report), sentences.comparison(report), sentences.highlights(report))
    yield from ({"paragraph": text} for text in texts if text)


def _trend(report: Report) -> Iterator[Block]:
    weeks = [week for totals in report.by_month.values() for week in totals.weeks]
    earlier = len(weeks) - len(report.whole.weeks)
    before = f" {report.months[0].previous} is in grey." if earlier else ""
    yield {"heading": "Trend"}
    yield {
        "chart": {
            "kind": "line" if len(weeks) > 2 else "bar",
            "labels": [sentences.ending(week, "short") for week in weeks],
            "series": [
                {"name": "Tickets", "values": [f"{week.tickets}" for week in weeks]},
                {"name": "Escalations", "values": [f"{week.escalations}" for week in weeks]},
            ],
            "panels": True,
            "muted": earlier,
            "caption": f"Each week is shown at its last day.{before}",
        }
    }


def _weeks(report: Report) -> Iterator[Block]:
    whole = report.whole
    rows = [
        [
            sentences.ending(week),
            f"{week.tickets}",
            f"{week.escalations}",
            _cell(ratio(week.escalations, week.tickets, f"Escalation rate, {week.ending}"), ".1%"),
            _cell(week.response, ",.1f"),
        ]
        for week in whole.weeks
    ]
    header = ["Week ending", "Tickets", "Escalations", "Escalation rate", "Hours to first response"]
    last = ["All weeks", f"{whole.tickets}", f"{whole.escalations}", _cell(whole.rate, ".1%")]
    last.append(_cell(whole.response, ",.1f"))
    width = len(header) - all(week.response is None for week in whole.weeks)
    yield {"heading": "Week by week"}
    yield {
        "table": {
            "header": header[:width],
            "rows": [row[:width] for row in rows],
            "total": last[:width],
            "caption": "A week counts in the month of its last day.",
        }
    }


def _months(report: Report) -> Iterator[Block]:
    if len(report.by_month) < 2:
        return
    rows = []
    for month, totals in report.by_month.items():
        before, label = report.by_month.get(month.previous), f"Change in tickets a week, {month}"
        moved = change(before.weekly_tickets, totals.weekly_tickets, label) if before else None
        rows.append(
            [
                str(month) + " (so far)" * (report.is_in_progress and month == report.months[-1]),
                f"{totals.week_count}",
                f"{totals.tickets}",
                f"{totals.weekly_tickets:,.0f}",
                _cell(moved, "+.1%"),
                f"{totals.escalations}",
                f"{totals.weekly_escalations:,.1f}",
                _cell(totals.rate, ".1%"),
            ]
        )
    header = ["Month", "Weeks", "Tickets", "Tickets a week", "Change"]
    header += ["Escalations", "Escalations a week", "Escalation rate"]
    yield {"heading": "Change from the month before"}
    yield {"table": {"header": header, "rows": rows, "caption": sentences.why_averages(report)}}


def _issues(report: Report) -> Iterator[Block]:
    if not report.issues:
        return
    rows = [
        [f"{i.name}", f"at least {i.tickets}", f"{i.weeks_listed} of {report.whole.week_count}"]
        for i in report.issues[:_MOST_ISSUES]
    ]
    caption = "A weekly report lists only its top issues, so the true totals may be higher."
    yield {"heading": "Top issues"}
    yield {
        "table": {
            "header": ["Issue", "Tickets", "Weeks listed"],
            "rows": rows,
            "align": ["left", "right", "right"],
            "caption": caption,
        }
    }


def _notes(report: Report) -> Iterator[Block]:
    if notes := list(sentences.notes(report)):
        yield {"heading": "Notes"}
        yield {"bullets": notes}


def _cell(figure: Figure | None, format: str) -> str:
    return "–" if figure is None else figure.ref(format)
