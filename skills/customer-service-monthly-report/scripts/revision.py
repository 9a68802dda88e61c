"""The options as changes, for the `docx` skill, to a report that a person has edited."""

import re
from collections.abc import Iterator
from pathlib import Path

import additions
import layout
from additions import Change, charts_in
from dabhand_kit.figures import preview
from dabhand_kit.values import Unreadable
from dabhand_kit.word.package import Package
from dabhand_kit.word.structure import Block, blocks_of, headed, section_of
from names import shown
from options import HEADINGS, ISSUES, MONTHS, SECTIONS, SUMMARY, TILES, TREND, WEEKS, Options
from report import Report

_FIRST_CELLS = {WEEKS: shown.week_ending, MONTHS: shown.month, ISSUES: shown.issue}
_HEADLINE = re.compile(
    rf"\S+ {re.escape(shown.tickets)} and \S+ {re.escape(shown.escalations)}", re.I
)


class Revision:
    """Each method raises `ValueError`."""

    def __init__(self, path: str, options: Options) -> None:
        self.path, self._options = path, options
        try:
            package = Package(Path(path).read_bytes())
            self._blocks = blocks_of(package.body, package.styles)
        except OSError:
            raise ValueError(f"'{path}' is not in this conversation. Attach it.") from None
        except Unreadable:
            raise ValueError(f"'{path}' is not a Word file. Save it as .docx.") from None
        self._sections = {name: found for name in SECTIONS if (found := self._section(name))}

    @property
    def needs_figures(self) -> bool:
        return bool(self._options.measures or set(self._options.kept) - self._sections.keys())

    def changes(self, report: Report | None) -> list[Change]:
        options = self._options
        if options.are_usual:
            raise ValueError(f"Say what to change in '{self.path}': sections, fields or chart.")
        changes: list[Change] = []
        if report:
            self._require_period(report)
            staying = {name: self._sections.get(name, []) for name in options.sections}
            is_summary_new = SUMMARY in options.kept and SUMMARY not in self._sections
            changes += additions.of_further_figures(report, staying, self._blocks, is_summary_new)
            changes += self._add_sections(report)
        if options.chart and (charts := charts_in(self._sections.get(TREND, []))):
            changes.append({"chart": {"block": charts[0].number, "kind": options.chart}})
        elif options.chart and (TREND in self._sections or TREND not in options.kept):
            raise ValueError(f"The chart is no longer in '{self.path}'. Make the report afresh.")
        gone = [name for name in self._sections if name not in options.sections]
        return changes + [
            {"drop": {"what": [b.number for b in self._sections[name]]}} for name in gone
        ]

    def _require_period(self, report: Report) -> None:
        text = preview(" ".join(block.text for block in self._blocks))
        if not all(str(month) in text for month in report.months):
            raise ValueError(f"'{self.path}' is not the report for {report.whole.name}.")

    def _add_sections(self, report: Report) -> Iterator[Change]:
        """Each goes before the next one that is there."""
        wanted = self._options.sections
        for at, name in enumerate(wanted):
            is_new = name in self._options.kept and name not in self._sections
            if is_new and (blocks := layout.section(name, report, self._options)):
                later = [self._sections[n][0].number for n in wanted[at:] if n in self._sections]
                yield {"add": {"blocks": blocks, **({"before": later[0]} if later else {})}}

    def _section(self, name: str) -> list[Block]:
        """By its heading, or by what it holds if the heading was reworded."""
        if found := headed(HEADINGS[name], self._blocks):
            return section_of(found[0], self._blocks)
        marks = self._marks(name)
        if name == TILES or not marks:
            return marks
        above = next((b for b in reversed(self._blocks[: marks[0].number]) if b.level), None)
        # If its own heading was deleted, the one above is another section's.
        is_anothers = above is None or any(
            above in headed(heading, self._blocks) for heading in HEADINGS.values()
        )
        return marks[:1] if is_anothers or above is None else section_of(above, self._blocks)

    def _marks(self, name: str) -> list[Block]:
        """The blocks that only this section would hold."""
        tables = [block for block in self._blocks if block.is_table]
        if name == TILES:
            return [table for table in tables[:1] if f"\n{shown.tickets}\n" in table.text]
        if name == SUMMARY:
            return [b for b in self._blocks if not b.is_table and _HEADLINE.search(b.text)]
        if name == TREND:
            return charts_in(self._blocks)
        first = _FIRST_CELLS[name].lower() if name in _FIRST_CELLS else None
        return [table for table in tables if table.text.lower().split("\n")[0] == first]
