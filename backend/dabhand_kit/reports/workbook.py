"""The report as a spec for the skill `xlsx`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from dabhand_kit import figures
from dabhand_kit.figures import Figure
from dabhand_kit.outline.emphasis import plain as without_emphasis
from dabhand_kit.reports.charts import chart_of
from dabhand_kit.reports.layout import Layout, file_of, in_columns, in_order
from dabhand_kit.reports.records import cited
from dabhand_kit.reports.selection import figure_of
from dabhand_kit.reports.summary import Breakdown
from dabhand_kit.reports.writing import own_words, style_of
from dabhand_kit.wording import inert

Sheet = dict[str, Any]

_MOST_CELLS = 20_000
_FIRST_ROW = 4
"""Of data, below a title and the headings."""
_LONGEST_NAME = 28


def spec_of(layout: Layout) -> dict[str, Any]:
    summary = layout.summary
    sheets = [_totals(layout), *(_groups(layout, one) for one in summary.breakdowns if one.totals)]
    if summary.plan.lists_each and len(summary.records) * len(summary.plan.values) <= _MOST_CELLS:
        sheets.append(_listing(layout))
    if lines := [*layout.answered, *layout.notes]:
        rows = [[without_emphasis(line)] for line in lines]
        sheets.append({"name": "Notes", "data": {"rows": [["Note"], *rows], "text": ["Note"]}})
    for sheet, name in zip(sheets, _apart(one["name"] for one in sheets), strict=True):
        sheet["name"] = name
    formats = [
        {
            "format": {
                "sheet": "Summary",
                "range": f"B{row}",
                "number": layout.styles[t.id].for_excel,
            }
        }
        for row, t in enumerate(summary.plan.totals, _FIRST_ROW)
    ]
    return {"sheets": sheets, "changes": formats}


def _totals(layout: Layout) -> Sheet:
    summary = layout.summary
    rows = [
        [layout.styles[one.id].heading(one.name, _worded), _cell(summary.figures[one.id])]
        for one in summary.plan.totals
    ]
    return {
        "name": "Summary",
        "title": ", ".join(filter(None, [_worded(summary.plan.title), layout.period])),
        "data": _data(["Figure", "Value"], rows, text=["Figure"]),
    }


def _groups(layout: Layout, breakdown: Breakdown) -> Sheet:
    totals, styles = breakdown.totals, layout.styles
    first, *names = _apart(
        [inert(breakdown.heading), *(styles[one.id].heading(one.name, inert) for one in totals)]
    )
    rows = [
        [breakdown.name_of(group), *(_cell(group.figures[one.id]) for one in totals)]
        for group in breakdown.groups
    ]
    columns = {
        name: {"format": styles[one.id].for_excel, "total": "sum" if is_added else None}
        for name, one in zip(names, totals, strict=True)
        for is_added in [one.how in ("sum", "count")]
    }
    chart, charts = chart_of(breakdown), []
    for total in chart.totals if chart else ():
        assert chart
        at, last = totals.index(total), _FIRST_ROW + len(chart.groups) - 1
        letter = chr(ord("B") + at)
        charts.append(
            {
                "kind": chart.kind,
                "labels": f"A{_FIRST_ROW}:A{last}",
                "values": f"{letter}{_FIRST_ROW}:{letter}{last}",
                "title": names[at],
            }
        )
    title = f"By {breakdown.heading[:1].lower()}{breakdown.heading[1:]}"
    return {
        "name": _sheet_name(title),
        "title": own_words(breakdown.heading) or inert(title),
        "data": _data([first, *names], rows, text=[first]),
        "columns": columns,
        "charts": charts,
    }


def _listing(layout: Layout) -> Sheet:
    records, values = in_order(layout.summary), in_columns(layout.summary)
    styles = [style_of(value, records) for value in values]
    *names, file = _apart(
        [*(style.heading(v.name, inert) for v, style in zip(values, styles, strict=True)), "File"]
    )
    cells = [[figure_of(one, value) for value in values] for one in records]
    figures.record(cell for row in cells for cell in row if cell is not None)
    rows = [
        [*map(_cell, row), inert(file_of(one))] for row, one in zip(cells, records, strict=True)
    ]
    described = [*zip(names, values, styles, strict=True)]
    text = [name for name, value, _ in described if value.kind in ("text", "month")]
    return {
        "name": _sheet_name(layout.summary.plan.things),
        "data": _data([*names, file], rows, text=[*text, file]),
        "columns": {name: {"format": s.for_excel} for name, v, s in described if v.is_number},
    }


def _data(header: list[str], rows: Sequence[Sequence[str | None]], text: list[str]) -> Sheet:
    return {"rows": [header, *rows], "text": text, "decimal_mark": "."}


def _cell(figure: Figure | None) -> str | None:
    return None if figure is None else cited(figure)


def _worded(name: str) -> str:
    return own_words(name) or inert(name)


def _sheet_name(name: str) -> str:
    return " ".join(re.sub(r"[][\\/?*:']", " ", name).split())[:_LONGEST_NAME].strip() or "List"


def _apart(names: Iterable[str]) -> list[str]:
    """Excel lets no two sheets or headings share a name."""
    taken: dict[str, str] = {}
    for name in names:
        while name.casefold() in taken:
            name += "_"
        taken[name.casefold()] = name
    return [*taken.values()]
