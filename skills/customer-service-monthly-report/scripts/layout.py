"""The report as an outline for the `docx` skill."""

from collections.abc import Iterator, Sequence
from typing import Any

import further_layout
import options as sections
import sentences
from dabhand_kit.figures import Figure
from dabhand_kit.wording import plain
from further import Further
from names import named, shown, spoken
from options import HEADINGS, Options
from report import Report
from totals import change, ratio

Block = dict[str, Any]

MOST_TILES, MOST_COLUMNS = 5, 7
WEEKS_CAPTION = "A week counts in the month of its last day."

_MOST_ISSUES = 8
_KINDS = {"Line": "line", "Bar": "bar"}


def outline(report: Report, options: Options) -> Block:
    period = report.whole.name + " (in progress)" * report.is_in_progress
    return {
        "title": named.title,
        "subtitle": period,
        "footer": f"{shown.title}, {period}",
        "blocks": [block for name in options.sections for block in section(name, report, options)],
    }


def section(name: str, report: Report, options: Options) -> list[Block]:
    """One with nothing to show has no heading either."""
    content = {
        sections.TILES: _tiles(report),
        sections.SUMMARY: _summary(report),
        sections.TREND: _trend(report, options.chart),
        sections.WEEKS: _weeks(report),
        sections.MONTHS: _months(report),
        sections.ISSUES: _issues(report),
        sections.NOTES: _notes(report),
    }
    blocks, heading = list(content[name]), {"heading": plain(HEADINGS[name])}
    return [heading, *blocks] if blocks and name != sections.TILES else blocks


def further_table(further: Sequence[Further], report: Report) -> Block:
    columns = [further_layout.column(one, report) for one in further]
    return _by_week(report, columns, further_layout.how_totalled(further, report))


def _tiles(report: Report) -> Iterator[Block]:
    whole = report.whole
    usual = [
        {"value": f"{whole.tickets}", "label": named.tickets},
        {"value": f"{whole.escalations}", "label": named.escalations},
        {"value": _cell(whole.rate, ".1%"), "label": named.rate},
        {"value": f"{whole.weekly_tickets:,.0f}", "label": named.weekly_tickets},
    ]
    tiles = usual + [tile for one in report.further if (tile := further_layout.tile(one, report))]
    cut = len(tiles) if len(tiles) <= MOST_TILES else (len(tiles) + 1) // 2
    yield from ({"tiles": row} for row in (tiles[:cut], tiles[cut:]) if row)


def _summary(report: Report) -> Iterator[Block]:
    parts = (sentences.headline, sentences.comparison, sentences.highlights)
    texts = [part(report) for part in parts]
    texts += [further_layout.sentence(one, report) for one in report.further]
    yield from ({"paragraph": text} for text in texts if text)


def _trend(report: Report, kind: str | None) -> Iterator[Block]:
    weeks = report.all_weeks
    earlier = len(weeks) - len(report.whole.weeks)
    before = f" {report.months[0].previous} is in grey." if earlier else ""
    yield {
        "chart": {
            "kind": kind or _KINDS.get(shown.chart) or ("line" if len(weeks) > 2 else "bar"),
            "labels": [sentences.ending(week, "short") for week in weeks],
            "series": [
                {"name": shown.tickets, "values": [f"{week.tickets}" for week in weeks]},
                {"name": shown.escalations, "values": [f"{week.escalations}" for week in weeks]},
                *(further_layout.series(one, weeks) for one in report.further),
            ],
            "panels": True,
            "muted": earlier,
            "caption": f"Each week is shown at its last day.{before}",
        }
    }


def _weeks(report: Report) -> Iterator[Block]:
    whole, weeks, further = report.whole, report.whole.weeks, report.further
    rates = [ratio(w.escalations, w.tickets, f"{shown.rate}, {w.ending}") for w in weeks]
    columns = [
        [named.tickets, *(f"{week.tickets}" for week in weeks), f"{whole.tickets}"],
        [named.escalations, *(f"{week.escalations}" for week in weeks), f"{whole.escalations}"],
        [named.rate, *(_cell(rate, ".1%") for rate in (*rates, whole.rate))],
    ]
    if any(w.response is not None for w in weeks) and not any(f.is_response for f in further):
        hours = [*(week.response for week in weeks), whole.response]
        columns.append([named.response, *(_cell(one, ",.1f") for one in hours)])
    beside = further if 1 + len(columns) + len(further) <= MOST_COLUMNS else []
    columns += [further_layout.column(one, report) for one in beside]
    yield _by_week(report, columns, [WEEKS_CAPTION, *further_layout.how_totalled(beside, report)])
    if further and not beside:
        yield further_table(further, report)


def _by_week(report: Report, columns: Sequence[Sequence[str]], captions: Sequence[str]) -> Block:
    first = [named.week_ending, *map(sentences.ending, report.whole.weeks), named.all_weeks]
    header, *rows, last = map(list, zip(first, *columns, strict=True))
    return {"table": {"header": header, "rows": rows, "total": last, "caption": " ".join(captions)}}


def _months(report: Report) -> Iterator[Block]:
    if len(report.by_month) < 2:
        return
    rows = []
    for month, totals in report.by_month.items():
        before, label = (
            report.by_month.get(month.previous),
            f"Change in {spoken.weekly_tickets}, {month}",
        )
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
    header = [named.month, named.weeks, named.tickets, named.weekly_tickets, named.change]
    header += [named.escalations, named.weekly_escalations, named.rate]
    yield {"table": {"header": header, "rows": rows, "caption": sentences.why_averages(report)}}


def _issues(report: Report) -> Iterator[Block]:
    if not report.issues:
        return
    rows = [
        [f"{i.name}", f"at least {i.tickets}", f"{i.weeks_listed} of {report.whole.week_count}"]
        for i in report.issues[:_MOST_ISSUES]
    ]
    caption = "A weekly report lists only its top issues, so the true totals may be higher."
    yield {
        "table": {
            "header": [named.issue, named.issue_tickets, named.weeks_listed],
            "rows": rows,
            "align": ["left", "right", "right"],
            "caption": caption,
        }
    }


def _notes(report: Report) -> Iterator[Block]:
    if notes := list(sentences.notes(report)):
        yield {"bullets": notes}


def _cell(figure: Figure | None, format: str) -> str:
    return "–" if figure is None else figure.ref(format)
