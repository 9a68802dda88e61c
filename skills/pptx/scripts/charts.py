"""Native charts, whose numbers can be edited in PowerPoint."""

from typing import Any

from pptx.enum.chart import (
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from colours import paint, themed
from dabhand_kit.handing.pptx.claims import with_values
from dabhand_kit.workbook.display import shown
from deck import Shape, Slide
from layouts import Box
from measuring import width_of
from plots import KINDS, Plot

_LABEL_SIZE = 12


def add_chart(slide: Slide, plot: Plot, box: Box, ink: Any) -> Shape:
    shape = slide.shapes.add_chart(KINDS[plot.kind], *box, plot.data())
    chart, is_pie = shape.chart, plot.kind == "pie"
    chart.font.size = Pt(13)
    paint(chart.font, ink)
    chart.has_legend = is_pie or len(plot.series) > 1
    if chart.has_legend:
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    chart.has_title = len(plot.series) == 1
    if chart.has_title:
        chart.chart_title.text_frame.text = plot.series[0][0]
        for run in chart.chart_title.text_frame.paragraphs[0].runs:
            run.font.size, run.font.bold = Pt(14), True
            paint(run.font, ink)
    chart.plots[0].vary_by_categories = is_pie
    for number, series in enumerate(chart.plots[0].series):
        _colour(series, plot, number)
        if is_pie or _has_room_for_labels(plot, box):
            _label(series.data_labels, plot, ink)
    if not is_pie:
        _dress_axes(chart, plot)
    describe(shape, plot)
    return shape


def describe(shape: Shape, plot: Plot) -> None:
    """For a screen reader. It also records which figures the chart was drawn from."""
    names = ", ".join(name for name, _ in plot.series)
    description = with_values(f"Chart of {names}: {', '.join(plot.labels[:12])}", plot.written)
    shape.element.xpath(".//p:cNvPr")[0].set("descr", description)


def _has_room_for_labels(plot: Plot, box: Box) -> bool:
    points = [value for _, values in plot.series for value in values]
    widest = max(width_of(shown(value, plot.format), _LABEL_SIZE) for value in points)
    if plot.kind == "horizontal":
        return len(points) * Pt(2 * _LABEL_SIZE) <= box.height
    would_overlap = plot.kind == "stacked" or (plot.kind == "line" and len(plot.series) > 1)
    bars = len(points) + len(plot.labels) * 0.6 * (len(plot.series) > 1)
    return not would_overlap and bars * Pt(widest + 4) <= box.width * 0.85


def _colour(series: Any, plot: Plot, number: int) -> None:
    if plot.kind == "pie":
        for slice_ in range(len(plot.labels)):
            _fill(series.points[slice_].format.fill, slice_)
    elif plot.kind == "line":
        series.smooth, series.format.line.width = False, Pt(2.5)
        series.marker.style = (
            XL_MARKER_STYLE.CIRCLE if len(plot.labels) <= 30 else XL_MARKER_STYLE.NONE
        )
        series.marker.size = 7
        for fill in (
            series.format.line.fill,
            series.marker.format.fill,
            series.marker.format.line.fill,
        ):
            _fill(fill, number)
    else:
        _fill(series.format.fill, number)


def _fill(fill: Any, number: int) -> None:
    fill.solid()
    fill.fore_color.theme_color = getattr(MSO_THEME_COLOR, f"ACCENT_{number % 6 + 1}")
    fill.fore_color.brightness = (0, 0.5, -0.4)[number // 6 % 3]


def _label(labels: Any, plot: Plot, ink: Any) -> None:
    is_pie = plot.kind == "pie"
    labels.show_value, labels.show_percentage = not is_pie, is_pie
    labels.number_format, labels.number_format_is_linked = "0%" if is_pie else plot.format, False
    labels.position = (
        XL_LABEL_POSITION.ABOVE if plot.kind == "line" else XL_LABEL_POSITION.OUTSIDE_END
    )
    labels.font.size = Pt(_LABEL_SIZE)
    paint(labels.font, ink)


def _dress_axes(chart: Any, plot: Plot) -> None:
    across, up = chart.category_axis, chart.value_axis
    across.major_tick_mark = up.major_tick_mark = XL_TICK_MARK.NONE
    across.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    across.format.line._get_or_add_ln().append(themed("tx1", opacity=40))
    up.major_gridlines.format.line._get_or_add_ln().append(themed("tx1", opacity=15))
    up.major_gridlines.format.line.width = Pt(0.5)
    up.tick_labels.number_format, up.tick_labels.number_format_is_linked = plot.format, False
    up.format.line.fill.background()
    if plot.kind != "line":
        chart.plots[0].gap_width = 60
        if all((value or 0) >= 0 for _, values in plot.series for value in values):
            up.minimum_scale = 0  # PowerPoint would cut bars that are of nearly one height.
    if plot.kind == "horizontal":
        across.reverse_order, up.tick_label_position = True, XL_TICK_LABEL_POSITION.HIGH
