"""Native charts, whose numbers can be edited in PowerPoint."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.chart.xlsx import CategoryWorkbookWriter
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt

from colours import paint, themed
from dabhand_kit import figures
from dabhand_kit.outline.charts import value_of
from dabhand_kit.outline.parsing import parse_chart, text
from dabhand_kit.records.loading import load
from dabhand_kit.workbook.display import shown
from deck import Deck, Shape, Slide
from layouts import Box
from measuring import width_of

KINDS = {
    "bar": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "horizontal": XL_CHART_TYPE.BAR_CLUSTERED,
    "stacked": XL_CHART_TYPE.COLUMN_STACKED,
    "line": XL_CHART_TYPE.LINE_MARKERS,
    "pie": XL_CHART_TYPE.PIE,
}
_LABEL_SIZE = 12


@dataclass(frozen=True)
class Plot:
    kind: str
    labels: list[str]
    series: list[tuple[str, list[float | None]]]
    format: str
    """An Excel number format."""

    def data(self) -> Any:
        data: Any = _Data(self.format)  # type: ignore[no-untyped-call]
        data.categories = self.labels
        for name, values in self.series:
            data.add_series(name, values)
        return data


def plot_of(
    deck: Deck,
    labels: Any,
    kind: str = "bar",
    data: Any = None,
    values: Any = None,
    series: Any = None,
    format: str | None = None,
) -> Plot:
    """With `data`, `labels` and `values` name its columns."""
    if kind not in KINDS:
        raise ValueError(f"`kind` must be one of: {', '.join(KINDS)}.")
    if data is not None and values and isinstance(labels, str):
        values = [values] if isinstance(values, str) else values
        records = load(data, only=[labels, *values])
        deck.notes += records.notes
        columns = [*map(records.column, values)]
        for column in columns:
            if not any(isinstance(value, Decimal) for value in column.values):
                raise ValueError(f"'{column.name}' does not hold numbers.")
        series = [
            {"name": c.name, "values": [v if isinstance(v, Decimal) else None for v in c.values]}
            for c in columns
        ]
        names, format = records.column(labels), format or columns[0].format
        labels = [shown(value, names.format) for value in names.values]
    if not isinstance(series, list) or not isinstance(labels, list):
        raise ValueError(
            "A chart needs `data` with the headings of `labels` and `values`, "
            "or else lists of `labels` and `series`."
        )
    chart = parse_chart(
        {"kind": "pie" if kind == "pie" else "bar", "labels": labels, "series": series}
    )
    numbers = [
        (
            figures.preview(one.name),
            [v if math.isfinite(v) else None for v in map(value_of, one.values)],
        )
        for one in chart.series
    ]
    written = [figures.preview(point) for one in chart.series for point in one.values if point]
    return Plot(
        kind, [*map(figures.preview, chart.labels)], numbers, text(format) or _format_of(written)
    )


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
    """For a screen reader."""
    names = ", ".join(name for name, _ in plot.series)
    shape.element.xpath(".//p:cNvPr")[0].set(
        "descr", f"Chart of {names}: {', '.join(plot.labels[:12])}"
    )


def _has_room_for_labels(plot: Plot, box: Box) -> bool:
    points = [value for _, values in plot.series for value in values]
    widest = max(width_of(shown(value, plot.format), _LABEL_SIZE) for value in points)
    if plot.kind == "horizontal":
        return len(points) * Pt(2 * _LABEL_SIZE) <= box.height
    would_overlap = plot.kind == "stacked" or (plot.kind == "line" and len(plot.series) > 1)
    bars = len(points) + len(plot.labels) * 0.6 * (len(plot.series) > 1)
    return not would_overlap and bars * Pt(widest + 4) <= box.width * 0.85


def _format_of(written: list[str]) -> str:
    places = min(max((len(n.rstrip("%").partition(".")[2]) for n in written), default=0), 2)
    digits = "0" + ("." + "0" * places) * bool(places)
    return f"{digits}%" if written and all("%" in number for number in written) else f"#,##{digits}"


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


class _Writer(CategoryWorkbookWriter):
    def _populate_worksheet(self, workbook: Any, worksheet: Any) -> None:
        worksheet.strings_to_formulas = worksheet.strings_to_urls = False
        super()._populate_worksheet(workbook, worksheet)  # type: ignore[no-untyped-call]


class _Data(CategoryChartData):
    """A label that begins with = stays text in the chart's own workbook."""

    @property
    def _workbook_writer(self) -> Any:
        return _Writer(self)  # type: ignore[no-untyped-call]
