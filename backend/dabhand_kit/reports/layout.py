"""The report as an outline, for the skills `docx` and `pdf`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from dabhand_kit import figures
from dabhand_kit.figures import Figure
from dabhand_kit.reports import sentences
from dabhand_kit.reports.charts import chart_of
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.records import Record, cited
from dabhand_kit.reports.selection import figure_of
from dabhand_kit.reports.summary import Breakdown, Summary
from dabhand_kit.reports.writing import NOTHING, Style, style_of, worded
from dabhand_kit.wording import plain

Block = dict[str, Any]

_MOST_TILES, _MOST_COLUMNS, _MOST_LISTED = 4, 7, 60


@dataclass(frozen=True)
class Layout:
    summary: Summary
    styles: dict[str, Style]
    notes: Sequence[str]
    answers: Mapping[str, str]
    """By question."""

    @property
    def period(self) -> str:
        return self.summary.span.in_months if self.summary.span else ""

    def outline(self) -> Block:
        title = worded(self.summary.plan.title)
        footer = ", ".join(filter(None, [title, self.period]))
        return {"title": title, "subtitle": self.period, "footer": footer, "blocks": self.blocks()}

    def blocks(self) -> list[Block]:
        summary = self.summary
        said = [sentences.headline(summary, self.styles)]
        said += [sentences.extremes(one, self.styles) for one in summary.breakdowns]
        blocks = [{"paragraph": line} for line in self.answered] + [*self._tiles()]
        blocks += [{"heading": "Summary"}, *({"paragraph": text} for text in said if text)]
        for one in (one for one in summary.breakdowns if one.totals):
            blocks += [{"heading": f"By {worded(one.heading, begins=False)}"}]
            blocks += [*self.chart(one), *self.tables(one)]
        if summary.plan.lists_each and len(summary.records) <= _MOST_LISTED:
            blocks += [{"heading": worded(summary.plan.things)}, *self._listing()]
        return blocks + [{"heading": "Notes"}, {"bullets": [*self.notes]}] * bool(self.notes)

    @property
    def answered(self) -> list[str]:
        return [
            f"**{worded(question)}{':' * question[-1].isalnum()}** {plain(answer)}"
            for question, answer in self.answers.items()
        ]

    def chart(self, breakdown: Breakdown) -> list[Block]:
        if not (chart := chart_of(breakdown)):
            return []
        series = [
            {
                "name": self.styles[total.id].heading(total.name, worded),
                "values": [
                    None
                    if (figure := group.figures[total.id]) is None
                    else self.styles[total.id].bare(figure)
                    for group in chart.groups
                ],
            }
            for total in chart.totals
        ]
        labels = [breakdown.name_of(group, short=True) for group in chart.groups]
        drawn = {"kind": chart.kind, "labels": labels, "series": series, "caption": chart.caption}
        return [{"chart": drawn | {"panels": len(series) > 1}}]

    def tables(self, breakdown: Breakdown) -> list[Block]:
        summary, groups = self.summary, breakdown.groups
        columns = [
            [
                style.heading(total.name, worded),
                *(style.bare(group.figures[total.id]) for group in groups),
                style.bare(summary.figures[total.id]),
            ]
            for total, style in ((one, self.styles[one.id]) for one in breakdown.totals)
        ]
        shares = [sentences.share(summary, breakdown, group) for group in groups]
        if len(groups) > 1 and all(one is not None for one in shares):
            figures.record(one for one in shares if one is not None)
            lead = sentences.leading(breakdown)
            at = next(n for n, one in enumerate(breakdown.totals, 1) if one is lead)
            columns.insert(at, ["Share", *map(Style(1, is_fraction=True).bare, shares), ""])
        first = [worded(breakdown.heading), *map(breakdown.name_of, groups), "All"]
        tables = []
        for header, *rows, total in _side_by_side(first, columns):
            align = ["left", *["right"] * (len(header) - 1)]
            last = {"total": total} if len(rows) > 1 else {}
            tables.append({"table": {"header": header, "rows": rows, "align": align, **last}})
        return tables

    def _tiles(self) -> Iterator[Block]:
        tiles = [
            {"value": self.styles[one.id].whole(figure), "label": worded(one.name)}
            for one in self.summary.plan.totals
            if (figure := self.summary.figures[one.id]) is not None
        ]
        is_counted = any(one.how == "count" and not one.of for one in self.summary.plan.totals)
        if len(tiles) < _MOST_TILES and not is_counted:
            tiles.append(
                {"value": str(self.summary.count), "label": worded(self.summary.plan.things)}
            )
        return ({"tiles": row} for row in _evenly(tiles, _MOST_TILES))

    def _listing(self) -> Iterator[Block]:
        records, values = in_order(self.summary), in_columns(self.summary)
        columns = [self._column(value, records) for value in values]
        if all(value.is_number for value in values):
            columns.insert(0, ["File", *(plain(file_of(one)) for one in records)])
        numbers = {
            id(column) for column in columns[len(columns) - sum(v.is_number for v in values) :]
        }
        for some in _evenly(columns[1:], _MOST_COLUMNS - 1) or [[]]:
            header, *rows = map(list, zip(columns[0], *some, strict=True))
            align = ["left", *("right" if id(one) in numbers else "left" for one in some)]
            yield {"table": {"header": header, "rows": rows, "align": align}}

    def _column(self, value: ReportValue, records: Sequence[Record]) -> list[str]:
        cells = [figure_of(one, value) for one in records]
        figures.record(one for one in cells if one is not None)
        if value.is_number:
            style = style_of(value, records)
            return [style.heading(value.name, worded), *map(style.bare, cells)]
        return [worded(value.name), *map(_written, cells)]


def in_order(summary: Summary) -> list[Record]:
    dated = next((one for one in summary.plan.values.values() if one.is_dated), None)
    return sorted(summary.records, key=lambda one: (dated and one.day(dated)) or date.max)


def in_columns(summary: Summary) -> list[ReportValue]:
    """Dates, then text, then numbers."""
    return sorted(summary.plan.values.values(), key=lambda one: (one.is_number, not one.is_dated))


def file_of(record: Record) -> str:
    return PurePosixPath(record.document.file).name


def _written(figure: Figure | None) -> str:
    return NOTHING if figure is None else cited(figure)


def _side_by_side(first: list[str], columns: list[list[str]]) -> Iterator[list[list[str]]]:
    """The rows of each of as many tables as it takes to fit a page."""
    for some in _evenly(columns, _MOST_COLUMNS - 1):
        yield [*map(list, zip(first, *some, strict=True))]


def _evenly(items: list[Any], most: int) -> list[list[Any]]:
    rows = -(-len(items) // most)
    size = -(-len(items) // rows) if rows else 1
    return [items[start : start + size] for start in range(0, len(items), size)]
