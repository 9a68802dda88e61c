"""What a chart shows, from a data file or from the outline."""

import math
from dataclasses import dataclass
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.chart.xlsx import CategoryWorkbookWriter
from pptx.enum.chart import (
    XL_CHART_TYPE,
)

from dabhand_kit import figures
from dabhand_kit.outline.charts import value_of
from dabhand_kit.outline.from_data import chart_from
from dabhand_kit.outline.parsing import parse_chart, text
from dabhand_kit.workbook.package import Package
from deck import Deck

KINDS = {
    "bar": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "horizontal": XL_CHART_TYPE.BAR_CLUSTERED,
    "stacked": XL_CHART_TYPE.COLUMN_STACKED,
    "line": XL_CHART_TYPE.LINE_MARKERS,
    "pie": XL_CHART_TYPE.PIE,
}


@dataclass(frozen=True)
class Plot:
    kind: str
    labels: list[str]
    series: list[tuple[str, list[float | None]]]
    format: str
    """An Excel number format."""
    written: list[str]
    """Each value that there is, series by series, as a reference if it has one."""

    def data(self) -> Any:
        data: Any = _Data(self.format)  # type: ignore[no-untyped-call]
        data.categories = self.labels
        for name, values in self.series:
            data.add_series(name, values)
        return data


def plot_of(
    deck: Deck,
    labels: Any = None,
    kind: str = "bar",
    data: Any = None,
    values: Any = None,
    series: Any = None,
    format: str | None = None,
    group_by: str | None = None,
    per: Any = None,
) -> Plot:
    """With `data`, `labels` and `values` name its columns."""
    if kind not in KINDS:
        raise ValueError(f"`kind` must be one of: {', '.join(KINDS)}.")
    if data is not None and values and (group_by or isinstance(labels, str)):
        loaded = chart_from(deck.notes, data, labels, values, group_by, per)
        labels, series, format = loaded["labels"], loaded["series"], format or loaded["format"]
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
    points = (point for one in chart.series for point in one.values)
    written = [point for point in points if point and math.isfinite(value_of(point))]
    format = text(format) or _format_of([*map(figures.preview, written)])
    return Plot(kind, [*map(figures.preview, chart.labels)], numbers, format, written)


def _format_of(written: list[str]) -> str:
    places = min(max((len(n.rstrip("%").partition(".")[2]) for n in written), default=0), 2)
    digits = "0" + ("." + "0" * places) * bool(places)
    return f"{digits}%" if written and all("%" in number for number in written) else f"#,##{digits}"


class _Writer(CategoryWorkbookWriter):
    @property
    def xlsx_blob(self) -> bytes:
        workbook = Package(super().xlsx_blob)
        workbook.remove_clock_times()
        return workbook.to_bytes()

    def _populate_worksheet(self, workbook: Any, worksheet: Any) -> None:
        worksheet.strings_to_formulas = worksheet.strings_to_urls = False
        super()._populate_worksheet(workbook, worksheet)  # type: ignore[no-untyped-call]


class _Data(CategoryChartData):
    """A label that begins with = stays text in the chart's own workbook."""

    @property
    def _workbook_writer(self) -> Any:
        return _Writer(self)  # type: ignore[no-untyped-call]
