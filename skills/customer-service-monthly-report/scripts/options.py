"""What a person asked for beyond the usual report: its sections, further figures and chart."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import dataclass

from measures import MOST_MEASURES, Measure
from months import joined

TILES, SUMMARY, TREND, WEEKS = "Key figures", "Summary", "Trend", "Week by week"
MONTHS, ISSUES, NOTES = "Change from the month before", "Top issues", "Notes"
SECTIONS = (TILES, SUMMARY, TREND, WEEKS, MONTHS, ISSUES, NOTES)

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
    further = (Measure.parse(n) for n in _entries(asked.fields) if not _ALWAYS_THERE.match(n))
    measures = list({measure.field: measure for measure in further}.values())
    if len(measures) > MOST_MEASURES:
        raise ValueError(f"A report has room for {MOST_MEASURES} further figures. Give fewer.")
    options = Options(kept, dropped, measures, chart)
    if not options.sections:
        raise ValueError("That leaves out every section. Keep at least one.")
    if chart and TREND not in options.sections:
        raise ValueError(f"The chart is in the section {TREND}, which is left out. Keep it.")
    return options


def _entries(given: Sequence[str]) -> list[str]:
    parts = (part for one in given for part in re.split(r"[,;\n](?![^()]*\))", one))
    return [words for part in parts if (words := " ".join(part.split()))]


def _section(name: str) -> str:
    for section, words in _CALLED.items():
        if re.search(words, name, re.IGNORECASE):
            return section
    if name.lower() == "sources":
        raise ValueError("Sources always stays, since it is what lets the figures be checked.")
    raise ValueError(f"The report has no section '{name}'. It has {joined(SECTIONS)}.")


def _chart(name: str) -> str:
    for kind, words in _CHARTS.items():
        if re.fullmatch(rf"(a )?({words})s?([ _-]?(chart|graph))?", name.strip(), re.IGNORECASE):
            return kind
    raise ValueError(f"The chart can be line, bar or none, and not '{name}'.")
