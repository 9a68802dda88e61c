"""A chart in words, for a screen reader. It also records which figures the chart was drawn from."""

import re
from typing import cast

from dabhand_kit.outline.model import Chart, ChartKind, Series

_OPENING = re.compile(r"(Bar|Line|Pie) chart\. ")
_POINT = re.compile(
    r"(?P<label>.*?): (?P<value>\{\{[^{}]+\}\}|[-+]?[\d,.]*\d%?)(?P<end>; |\. |\.\s*\Z)", re.DOTALL
)


def describe(chart: Chart) -> str:
    series = [
        f"{one.name}: "
        + "; ".join(
            f"{label}: {value}"
            for label, value in zip(chart.labels, one.values, strict=True)
            if value is not None
        )
        for one in chart.series
    ]
    return f"{chart.kind.capitalize()} chart. {'. '.join(series)}."


def read_description(description: str) -> Chart | None:
    """The chart that `describe` gave this for, if it did."""
    if not (opening := _OPENING.match(description)):
        return None
    series: list[tuple[str, list[tuple[str, str]]]] = []
    position, begins = opening.end(), True
    while point := _POINT.match(description, position):
        label = point["label"]
        if begins:
            name, _, label = label.partition(": ")
            series.append((name, []))
        series[-1][1].append((label, point["value"]))
        position, begins = point.end(), point["end"] != "; "
    if not series or position < len(description):
        return None
    fullest = [label for label, _ in max((points for _, points in series), key=len)]
    others = dict.fromkeys(label for _, points in series for label, _ in points)
    labels = [*fullest, *(label for label in others if label not in fullest)]
    kind = cast(ChartKind, opening[1].lower())
    return Chart(kind, labels, [Series(name, _values(labels, points)) for name, points in series])


def _values(labels: list[str], points: list[tuple[str, str]]) -> list[str | None]:
    # Two points may have one label.
    if [label for label, _ in points] == labels:
        return [value for _, value in points]
    return [dict(points).get(label) for label in labels]
