"""What goes in each of a Word template's placeholders, for the skill `docx`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from dabhand_kit.outline.emphasis import plain as without_emphasis
from dabhand_kit.references import render
from dabhand_kit.reports.layout import Layout
from dabhand_kit.reports.parts import ReportBlank
from dabhand_kit.reports.records import cited, listed
from dabhand_kit.reports.selection import figure_of
from dabhand_kit.reports.summary import Breakdown, Figures
from dabhand_kit.reports.writing import NOTHING, own_words
from dabhand_kit.script import today
from dabhand_kit.wording import inert


def values_for(layout: Layout, answers: Mapping[str, str]) -> dict[str, Any]:
    """`answers` are by their inputs' names."""
    blanks, values = layout.summary.plan.blanks, dict[str, Any]()
    repeated = {b.row: b.of for b in blanks if b.fill == "group" and b.row is not None}
    rows = defaultdict(list)
    for blank in (one for one in blanks if one.fill != "itself"):
        if blank.row in repeated and blank.fill in ("group", "total"):
            rows[blank.row].append(blank)
        else:
            values[blank.name] = _value(layout, blank, answers)
    for number, row in rows.items():
        if breakdown := _breakdown(layout, repeated[number]):
            values[f"row{number}"] = _rounds(layout, breakdown, row)
    return values


def _value(layout: Layout, blank: ReportBlank, answers: Mapping[str, str]) -> Any:
    summary, breakdown = layout.summary, _breakdown(layout, blank.of)
    match blank.fill:
        case "title":
            return own_words(summary.plan.title) or inert(summary.plan.title)
        case "period":
            return layout.period
        case "today":
            return render(today())
        case "report":
            return {"blocks": layout.blocks()}
        case "total":
            return _total(layout, summary.figures, blank)
        case "table" | "chart" if breakdown:
            blocks = (layout.tables if blank.fill == "table" else layout.chart)(breakdown)
            return {"blocks": blocks} if blocks else None
        case "value" | "group" if value := summary.plan.values.get(blank.of):
            firsts = {one.get(value): one for one in reversed(summary.records)}
            found = [figure_of(one, value) for one in reversed(firsts.values())]
            return listed([cited(one) for one in found if one is not None], 20)
        case "answer":
            return inert(answers.get(summary.plan.question_for(blank), ""))
    return None


def _breakdown(layout: Layout, by: str) -> Breakdown | None:
    return next((one for one in layout.summary.breakdowns if one.by.id == by), None)


def _total(layout: Layout, figures: Figures, blank: ReportBlank) -> str:
    if blank.of not in figures:
        return NOTHING
    style = layout.styles[blank.of]
    write = style.bare if blank.has_unit and not style.is_fraction else style.whole
    return without_emphasis(write(figures[blank.of]))


def _rounds(
    layout: Layout, breakdown: Breakdown, row: Sequence[ReportBlank]
) -> list[dict[str, str]]:
    return [
        {
            blank.name: breakdown.name_of(group)
            if blank.fill == "group"
            else _total(layout, group.figures, blank)
            for blank in row
        }
        for group in breakdown.groups
    ]
