"""The changes that add further figures to an edited report, wherever it has a place for them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import further_layout
import layout
import sentences
from dabhand_kit.figures import preview
from dabhand_kit.values import read_date
from dabhand_kit.word.passages import PICTURE
from dabhand_kit.word.structure import Block, table_texts
from further import Further
from names import shown
from options import SUMMARY, TILES, TREND, WEEKS
from report import Report

Change = dict[str, Any]


def of_further_figures(
    report: Report,
    sections: Mapping[str, Sequence[Block]],
    blocks: Sequence[Block],
    is_summary_new: bool,
) -> Iterator[Change]:
    """What the report shows of them already is not added again."""
    unsaid = [f for f in report.further if not any(_tells_of(f, block) for block in blocks)]
    if unsaid and not is_summary_new:
        place = {"after": summary[-1].number} if (summary := sections.get(SUMMARY)) else {}
        paragraphs = [{"paragraph": further_layout.sentence(one, report)} for one in unsaid]
        yield {"add": {"blocks": paragraphs, **place}}
    for tiles in sections.get(TILES, [])[:1]:
        yield from _tiles(report, tiles)
    if any(block.is_table for block in sections.get(WEEKS, [])):
        yield from _columns(report, sections[WEEKS])
    if report.further and (charts := charts_in(sections.get(TREND, []))):
        labelled = {sentences.ending(week, "short"): week for week in report.all_weeks}
        series = [
            {
                "name": one.heading,
                "values": {label: one.of_week(w) for label, w in labelled.items()},
            }
            for one in report.further
        ]
        yield {"chart": {"block": charts[0].number, "add_series": series}}


def charts_in(blocks: Sequence[Block]) -> list[Block]:
    mark = f" chart. {shown.tickets}: "
    return [
        block
        for block in blocks
        if any(mark in one.get("descr", "") for one in block.element.iter(PICTURE))
    ]


def _tells_of(further: Further, block: Block) -> bool:
    """A sentence of the person's own may begin with the label too, but seldom goes on like this."""
    verbs = ("averaged", "came to", "ended at", "ranged from", "was")
    opens = block.text.startswith(tuple(f"{further.label} {verb} " for verb in verbs))
    return opens and any(map(str.isdigit, block.text))


def _tiles(report: Report, row: Block) -> Iterator[Change]:
    cells, *other_rows = table_texts(row.element)
    tiles = filter(None, (further_layout.tile(one, report) for one in report.further))
    new = [f"{tile['value']}\n{tile['label']}" for tile in tiles if tile["label"] not in row.text]
    for cell in [] if other_rows else new[: max(layout.MOST_TILES - len(cells), 0)]:
        yield {"add_column": {"table": row.number, "cells": [cell]}}


def _columns(report: Report, section: Sequence[Block]) -> Iterator[Change]:
    tables = [block for block in section if block.is_table]
    shown = {heading for table in tables for heading in table_texts(table.element)[0]}
    if not (new := [one for one in report.further if one.heading not in shown]):
        return
    header, *rows = table_texts(tables[0].element)
    if len(header) + len(new) > layout.MOST_COLUMNS:
        yield {"add": {"blocks": [layout.further_table(new, report)], "after": section[-1].number}}
        return
    for further in new:
        cells = _column(further, report, [row[0] for row in rows])
        yield {"add_column": {"table": tables[0].number, "cells": cells}}
    usual = layout.WEEKS_CAPTION
    for caption in (block for block in section if usual in block.text):
        longer = " ".join([usual, *further_layout.how_totalled(new, report)])
        yield {"replace": {"old": usual, "new": longer, "within": caption.number}}


def _column(further: Further, report: Report, first_cells: Sequence[str]) -> list[str]:
    """Rows are matched by their week, since a person may have added, dropped or sorted them."""
    heading, *cells, overall = further_layout.column(further, report)
    by_week = {week.ending: cell for week, cell in zip(report.whole.weeks, cells, strict=True)}

    def beside(first: str) -> str:
        if first == shown.all_weeks or first.lower().startswith(("all", "total")):
            return overall
        return by_week.get(day, "") if (day := read_date(preview(first))) else ""

    return [heading, *map(beside, first_cells)]
