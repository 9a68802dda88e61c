"""The options as changes, for the `docx` skill, to a report that a person has edited."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import further_layout
import layout
import sentences
from dabhand_kit.figures import preview
from dabhand_kit.values import Unreadable, read_date
from dabhand_kit.word.package import Package
from dabhand_kit.word.passages import PICTURE
from dabhand_kit.word.structure import Block, blocks_of, headed, section_of, table_texts
from further import Further
from options import ISSUES, MONTHS, SECTIONS, SUMMARY, TILES, TREND, WEEKS, Options
from report import Report

Change = dict[str, Any]

_FIRST_CELLS = {WEEKS: "week ending", MONTHS: "month", ISSUES: "issue"}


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
            for further in report.further:
                changes += self._add_figure(further, report)
            changes += self._add_sections(report)
        if options.chart and TREND in self._sections:
            changes.append({"chart": {**self._chart(), "kind": options.chart}})
        elif options.chart and TREND not in options.kept:
            raise ValueError(f"'{self.path}' has no chart. Ask for the section {TREND} too.")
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

    def _add_figure(self, further: Further, report: Report) -> Iterator[Change]:
        summary = self._sections.get(SUMMARY) if SUMMARY in self._options.sections else None
        if not any(block.text.startswith(further.label) for block in self._blocks):
            place = {"after": summary[-1].number} if summary else {}
            blocks = [{"paragraph": further_layout.sentence(further, report)}]
            yield {"add": {"blocks": blocks, **place}}
        if (tile := further_layout.tile(further, report)) and TILES in self._sections:
            yield from self._add_tile(self._sections[TILES], tile, report.further.index(further))
        if tables := [block for block in self._sections.get(WEEKS, []) if block.is_table]:
            yield from self._add_column(tables, further, report)
        if TREND in self._sections and self._charts(self._sections[TREND]):
            values = {sentences.ending(w, "short"): further.of_week(w) for w in report.all_weeks}
            added = {"name": further.heading, "values": values}
            yield {"chart": {**self._chart(), "add_series": [added]}}

    def _add_tile(self, rows: Sequence[Block], tile: dict[str, str], nth: int) -> Iterator[Change]:
        cells = table_texts(rows[0].element)
        has_room = len(cells) == 1 and len(cells[0]) + nth < layout.MOST_TILES
        if has_room and tile["label"] not in rows[0].text:
            cell = f"{tile['value']}\n{tile['label']}"
            yield {"add_column": {"table": rows[0].number, "cells": [cell]}}

    def _add_column(
        self, tables: Sequence[Block], further: Further, report: Report
    ) -> Iterator[Change]:
        if any(further.heading in table_texts(table.element)[0] for table in tables):
            return
        heading, *cells, overall = further_layout.column(further, report)
        by_week = {week.ending: c for week, c in zip(report.whole.weeks, cells, strict=True)}
        header, *rows = table_texts(tables[0].element)
        end = self._sections[WEEKS][-1]
        if len(header) + report.further.index(further) >= layout.MOST_COLUMNS:
            yield {
                "add": {"blocks": [layout.further_table([further], report)], "after": end.number}
            }
            return
        column = [heading]
        for first, *_ in rows:
            is_the_total = first.lower().startswith(("all", "total"))
            day = read_date(preview(first))
            column.append(overall if is_the_total else by_week.get(day, "") if day else "")
        yield {"add_column": {"table": tables[0].number, "cells": column}}
        for block in self._sections[WEEKS]:
            if layout.WEEKS_CAPTION in block.text:
                more = f"{layout.WEEKS_CAPTION} {further_layout.how_totalled(further)}"
                yield {
                    "replace": {"old": layout.WEEKS_CAPTION, "new": more, "within": block.number}
                }

    def _chart(self) -> Change:
        if not (charts := self._charts(self._sections[TREND])):
            raise ValueError(f"The chart is no longer in '{self.path}'. Make the report afresh.")
        return {"block": charts[0].number}

    def _charts(self, blocks: Sequence[Block]) -> list[Block]:
        return [
            block
            for block in blocks
            if any(" chart. Tickets: " in p.get("descr", "") for p in block.element.iter(PICTURE))
        ]

    def _section(self, name: str) -> list[Block]:
        """By its heading, or by what it holds if the heading was reworded."""
        if found := headed(name, self._blocks):
            return section_of(found[0], self._blocks)
        tables = [block for block in self._blocks if block.is_table]
        if name == TILES:
            return [table for table in tables[:1] if "\nTickets\n" in table.text]
        marks = [t for t in tables if t.text.lower().split("\n")[0] == _FIRST_CELLS.get(name)]
        if not (marks := self._charts(self._blocks) if name == TREND else marks):
            return []
        above = next((b for b in reversed(self._blocks[: marks[0].number]) if b.level), None)
        # If its own heading was deleted, the one above is another section's.
        is_anothers = above is None or any(above in headed(n, self._blocks) for n in SECTIONS)
        return marks[:1] if is_anothers or above is None else section_of(above, self._blocks)
