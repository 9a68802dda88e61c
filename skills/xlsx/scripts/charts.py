"""Native charts, which follow their cells."""

import re
from dataclasses import replace
from typing import Any

from openpyxl.chart import BarChart, LineChart, PieChart
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef, StrRef
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import DataPoint
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties

from book import Book
from dabhand_kit.outline.colours import INK, RULE, series_colour
from dabhand_kit.workbook.areas import CELLS, Area
from drawings import anchors, place_chart
from lists import find_list
from looks import accent_of

_KINDS = ("bar", "horizontal", "stacked", "line", "pie")


def add_chart(
    book: Book,
    labels: str,
    values: list[str] | str,
    sheet: str | None = None,
    kind: str = "bar",
    title: str = "",
    at: str | None = None,
    format: str | None = None,
) -> None:
    values = [values] if isinstance(values, str) else values
    if kind not in _KINDS:
        raise ValueError(f"`kind` must be one of: {', '.join(_KINDS)}.")
    if not values or (kind == "pie" and len(values) > 1):
        raise ValueError("`values` needs at least one column, and a pie chart takes only one.")
    (label_sheet, label_area), *sources = _ranges(book, sheet, [labels, *values])
    chart, accent = _new_chart(kind), accent_of(book)
    for number, (source, area) in enumerate(sources):
        series = Series(idx=number, order=number, val=NumDataSource(NumRef(area.on(source))))
        series.cat = AxDataSource(numRef=NumRef(label_area.on(label_sheet)))
        if heading := _heading_of(area):
            series.tx = SeriesLabel(StrRef(heading.on(source)))
        _colour(series, kind, accent, len([*area.addresses()]))
        chart.series.append(series)
    title = title or " and ".join(v for v in values if not _is_range(v))
    firsts = [(label_sheet, label_area), sources[0]]
    of_labels, of_values = (book.format_at(on, area.left, area.top) for on, area in firsts)
    _dress(chart, title, of_labels, format or of_values)

    name, corner = book.locate(at, sheet or label_sheet) if at else (label_sheet, None)
    used = Area.of(book.sheet(name)["used_range"] or "A1")
    with book.parts() as package:
        beside = (
            a.area.bottom + 3 for a in anchors(package, name) if a.area.right > used.right + 1
        )
        top = max(beside, default=max(label_area.top - 1, 1))
        corner = corner or Area(used.right + 2, top, used.right + 2, top)
        place_chart(package, name, chart._write(), corner, f"{kind.capitalize()} chart: {title}")


def _ranges(book: Book, sheet: str | None, places: list[str]) -> list[tuple[str, Area]]:
    if all(map(_is_range, places)):
        return [book.locate(place, sheet) for place in places]
    listing = find_list(book, sheet, places, None)
    rows = replace(
        listing.room,
        bottom=listing.used if listing.used in listing.room.rows else listing.room.bottom,
    )
    return [(listing.sheet, replace(rows, left=c, right=c)) for c in map(listing.column, places)]


def _is_range(place: str) -> bool:
    return ":" in place and bool(re.search(f"(^|!){CELLS}$", place))


def _heading_of(area: Area) -> Area | None:
    is_across = area.left < area.right
    column, row = area.left - is_across, area.top - (not is_across)
    return Area(column, row, column, row) if column and row else None


def _new_chart(kind: str) -> Any:
    if kind == "pie":
        return PieChart()
    if kind == "line":
        return LineChart(varyColors=False)
    chart = BarChart(barDir="bar" if kind == "horizontal" else "col", gapWidth=60, varyColors=False)
    if kind == "stacked":
        chart.grouping, chart.overlap = "stacked", 100
    if kind == "horizontal":
        chart.x_axis.scaling.orientation, chart.y_axis.crosses = "maxMin", "max"
    return chart


def _colour(series: Any, kind: str, accent: str, points: int) -> None:
    colour = series_colour(accent, series.idx)
    if kind == "pie":
        edge = LineProperties(solidFill="FFFFFF")
        fills = (
            GraphicalProperties(solidFill=series_colour(accent, n), ln=edge) for n in range(points)
        )
        series.dPt = [DataPoint(idx=number, spPr=fill) for number, fill in enumerate(fills)]
        hidden: Any = dict.fromkeys(("showVal", "showSerName", "showLegendKey"), False)
        series.dLbls = DataLabelList(showPercent=True, showCatName=True, dLblPos="outEnd", **hidden)
    elif kind == "line":
        series.spPr, series.smooth = (
            GraphicalProperties(ln=LineProperties(w=25_400, solidFill=colour)),
            False,
        )
    else:
        series.spPr, series.invertIfNegative = GraphicalProperties(solidFill=colour), False


def _dress(chart: Any, title: str, label_format: str, value_format: str) -> None:
    chart.roundedCorners = False
    if title:
        chart.title = title
        chart.title.overlay = False
        chart.title.tx.rich.p[0].r[0].rPr = CharacterProperties(sz=1200, b=True, solidFill=INK)
    chart.legend.position, chart.legend.overlay = "b", False
    if len(chart.series) == 1:
        chart.legend = None
    if not isinstance(chart, PieChart):
        chart.x_axis.delete = chart.y_axis.delete = False
        chart.x_axis.number_format, chart.x_axis.tickLblPos = label_format, "low"
        chart.y_axis.number_format = value_format
        chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=RULE))
        chart.y_axis.spPr = GraphicalProperties(ln=LineProperties(noFill=True))
