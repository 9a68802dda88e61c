"""What a person asked for beyond the usual report: its sections, further figures and chart."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import dataclass

from measures import MOST_MEASURES, Measure
from months import joined
from names import SETTINGS, shown

TILES, SUMMARY, TREND, WEEKS = "Key figures", "Summary", "Trend", "Week by week"
MONTHS, ISSUES, NOTES = "Change from the month before", "Top issues", "Notes"
SECTIONS = (TILES, SUMMARY, TREND, WEEKS, MONTHS, ISSUES, NOTES)
HEADINGS = {
    TILES: TILES,
    SUMMARY: shown.summary,
    TREND: shown.trend,
    WEEKS: shown.by_week,
    MONTHS: shown.by_month,
    ISSUES: shown.issues,
    NOTES: shown.notes,
}

_CALLED = {
    TILES: "key|tile|headline",
    SUMMARY: "summary|overview",
    TREND: "trend|chart|graph",
    MONTHS: "change|month|compar",
    WEEKS: "week",
    ISSUES: "issue|problem",
    NOTES: "note",
}
_CHARTS = {"line": "line", "bar": "bar|column", "none": "none|no|off"}
_WITHOUT = re.compile(r"(?:-|(?:no|not|without|drop)[\s_-])\s*(?P<name>.+)", re.IGNORECASE)
_ALWAYS_THERE = re.compile(
    r"((total )?(tickets?( volume)?|escalations?([ _]rate)?)|top[ _]issues)\s*(:|$)", re.IGNORECASE
)


@dataclass(frozen=True)
class Options:
    kept: Sequence[str] = ()
    """The sections that were listed, in their order."""
    dropped: Sequence[str] = ()
    measures: Sequence[Measure] = ()
    chart: str | None = None

    @property
    def are_usual(self) -> bool:
        return not (self.kept or self.dropped or self.measures or self.chart)

    @property
    def sections(self) -> list[str]:
        wanted = dict.fromkeys([TILES, *(self.kept or SECTIONS)])
        return [section for section in wanted if section not in self.dropped]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sections", action="append", default=[])
    parser.add_argument("--fields", action="append", default=[])
    parser.add_argument("--chart")


def read_options(asked: argparse.Namespace) -> Options:
    """Raises `ValueError`."""
    kept, dropped = [], []
    for name in _entries(asked.sections):
        if without := _WITHOUT.fullmatch(name):
            dropped.append(_section(without["name"]))
        elif name.lower() != "sources":
            kept.append(_section(name))
    chart = _chart(asked.chart) if asked.chart else None
    if chart == "none":
        chart, dropped = None, [*dropped, TREND]
    return _possible(Options(kept, dropped, _measures(_entries(asked.fields)), chart))


def with_settings(asked: Options) -> Options:
    """What was asked for this time goes before what was customised. Raises `ValueError`."""
    is_trend_asked = bool(asked.chart) or TREND in asked.kept
    usual = {*SETTINGS["sections"]} - ({TREND} if shown.chart == "None" else set())
    wanted = {*usual, *asked.kept, *[TREND] * is_trend_asked}
    dropped = [*asked.dropped, *(section for section in SECTIONS if section not in wanted)]
    measures = {one.field: one for one in [*_measures(SETTINGS["further"]), *asked.measures]}
    return _possible(Options(asked.kept, dropped, [*measures.values()], asked.chart))


def _measures(given: Sequence[str]) -> list[Measure]:
    further = (Measure.parse(name) for name in given if not _ALWAYS_THERE.match(name))
    return list({measure.field: measure for measure in further}.values())


def _possible(options: Options) -> Options:
    if len(options.measures) > MOST_MEASURES:
        raise ValueError(f"A report has room for {MOST_MEASURES} further figures. Give fewer.")
    if not options.sections:
        raise ValueError("That leaves out every section. Keep at least one.")
    if options.chart and TREND not in options.sections:
        raise ValueError(f"The chart is in the section {TREND}, which is left out. Keep it.")
    return options


def _entries(given: Sequence[str]) -> list[str]:
    parts = (part for one in given for part in re.split(r"[,;\n](?![^()]*\))", one))
    return [words for part in parts if (words := " ".join(part.split()))]


def _section(name: str) -> str:
    # The usual names go first, since the form and SKILL.md use them.
    for section, called in [*((one, one) for one in SECTIONS), *HEADINGS.items()]:
        if name.lower() == called.lower():
            return section
    for section, words in _CALLED.items():
        if re.search(words, name, re.IGNORECASE):
            return section
    if name.lower() == "sources":
        raise ValueError("Sources always stays, since it is what lets the figures be checked.")
    raise ValueError(f"The report has no section '{name}'. It has {joined([*HEADINGS.values()])}.")


def _chart(name: str) -> str:
    for kind, words in _CHARTS.items():
        if re.fullmatch(rf"(a )?({words})s?([ _-]?(chart|graph))?", name.strip(), re.IGNORECASE):
            return kind
    raise ValueError(f"The chart can be line, bar or none, and not '{name}'.")
