"""Charts, drawn from the ledger's own values."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dabhand_kit import figures
from dabhand_kit.outline.colours import GREY, INK, MUTED, RULE, series_colour
from dabhand_kit.outline.fonts import families_for
from dabhand_kit.outline.model import Chart, Series
from dabhand_kit.outline.parsing import number_in
from dabhand_kit.references import REFERENCE

DOTS_PER_INCH = 200

WIDTH, MARGINS, PANEL = 6.5, 1.5, 1.3  # Inches.
_MUTED = f"#{MUTED}"
_MOST_LABELLED_POINTS = 14


@dataclass(frozen=True)
class _Series:
    name: str
    colour: str
    values: list[float]
    texts: list[str]


def draw(chart: Chart, accent: str, format: Literal["png", "svg"] = "png") -> io.BytesIO:
    """6.5 inches wide. An SVG's labels stay text."""
    labels = [figures.preview(label) for label in chart.labels]
    series = [_series(one, series_colour(accent, n)) for n, one in enumerate(chart.series)]
    panels = [[one] for one in series] if chart.panels else [series]

    picture = io.BytesIO()
    fonts = families_for("".join([*labels, *(one.name for one in series)]))
    # A dollar sign in a label is money, and not the start of a formula.
    with rc_context(
        {"font.family": fonts, "font.size": 8, "text.parse_math": False, "svg.fonttype": "none"}
    ):
        # Past the second, panels are flatter, so that the chart still fits a page.
        height = MARGINS + PANEL * min(len(panels), 1.1 + 0.45 * len(panels))
        figure = Figure(figsize=(WIDTH, height), layout="constrained")
        all_axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
        for axes, shown in zip(all_axes, panels, strict=True):
            if chart.kind == "pie":
                _pie(axes, shown[0], labels, accent)
            else:
                (_lines if chart.kind == "line" else _bars)(axes, shown, chart.muted)
                _dress(axes, shown, labels)
        unstamped = {"Software": None} if format == "png" else {"Creator": None, "Date": None}
        figure.savefig(picture, format=format, dpi=DOTS_PER_INCH, metadata=unstamped)
    picture.seek(0)
    return picture


def value_of(point: str | None) -> float:
    """NaN for a point that is missing."""
    if point is None:
        return math.nan
    return float(figures.get(point)) if REFERENCE.fullmatch(point) else number_in(point)


def _series(given: Series, colour: str) -> _Series:
    values = [value_of(point) for point in given.values]
    texts = [figures.preview(point or "") for point in given.values]
    return _Series(figures.preview(given.name), f"#{colour}", values, texts)


def _pie(axes: Axes, one: _Series, labels: Sequence[str], accent: str) -> None:
    if any(value < 0 for value in one.values) or not any(value > 0 for value in one.values):
        raise ValueError("A pie chart cannot show a negative value, or only zeros. Use bars.")
    shown = [number for number, value in enumerate(one.values) if value > 0]
    axes.pie(
        [one.values[n] for n in shown],
        labels=[f"{labels[n]}: {one.texts[n]}" for n in shown],
        colors=[f"#{series_colour(accent, n)}" for n in range(len(shown))],
        startangle=90,
        counterclock=False,
        wedgeprops={"edgecolor": "white"},
    )
    axes.set_title(one.name, fontsize=9, fontweight="bold", color=f"#{INK}")


def _lines(axes: Axes, series: Sequence[_Series], muted: int) -> None:
    for one in series:
        places = range(len(one.values))
        look: dict[str, Any] = {"marker": "o", "markersize": 4, "linewidth": 1.8}
        if muted:
            axes.plot(places[: muted + 1], one.values[: muted + 1], color=_MUTED, **look)
        axes.plot(places[muted:], one.values[muted:], color=one.colour, label=one.name, **look)
        if len(series) == 1:
            _label_points(axes, one, places, muted, _dips(one.values))


def _bars(axes: Axes, series: Sequence[_Series], muted: int) -> None:
    width = 0.7 / len(series)
    for number, one in enumerate(series):
        shift = (number - (len(series) - 1) / 2) * width
        places = [place + shift for place in range(len(one.values))]
        axes.bar(places[:muted], one.values[:muted], width, color=_MUTED)
        axes.bar(places[muted:], one.values[muted:], width, color=one.colour, label=one.name)
        if len(places) * len(series) <= _MOST_LABELLED_POINTS:
            _label_points(axes, one, places, muted, [value < 0 for value in one.values])


def _dips(values: Sequence[float]) -> list[bool]:
    """Where the line would run through a label above the point, and there is room below."""
    padded = [values[0], *values, values[-1]]
    floor = 0.2 * max(map(abs, values))
    return [floor < v < (padded[n] + padded[n + 2]) / 2 for n, v in enumerate(values)]


def _label_points(
    axes: Axes, one: _Series, places: Sequence[float], muted: int, below: Sequence[bool]
) -> None:
    if len(places) > _MOST_LABELLED_POINTS:
        return
    for number, (place, value, text) in enumerate(zip(places, one.values, one.texts, strict=True)):
        axes.annotate(
            text,
            (place, value),
            xytext=(0, -12 if below[number] else 6),
            textcoords="offset points",
            ha="center",
            color=f"#{GREY if number < muted else INK}",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.6, "alpha": 0.85},
        )


def _dress(axes: Axes, series: Sequence[_Series], labels: Sequence[str]) -> None:
    known = [value for one in series for value in one.values if not math.isnan(value)] or [0]
    axes.set_ylim(min(0, *known) * 1.25, max(0, *known) * 1.25 or 1)
    axes.set_xlim(-0.5, len(labels) - 0.5)
    step = math.ceil(len(labels) / _MOST_LABELLED_POINTS)
    is_crowded = max(map(len, labels)) * len(labels[::step]) > 95
    slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if is_crowded else {}
    axes.set_xticks(range(0, len(labels), step), labels[::step], **slant)
    is_share = all(text.endswith("%") for one in series for text in one.texts if text)
    axes.yaxis.set_major_formatter("{x:.1%}" if is_share else "{x:,.10g}")
    axes.locator_params(axis="y", nbins=4)
    axes.grid(axis="y", color=f"#{RULE}", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, pad=5, labelcolor=f"#{GREY}")
    if len(series) == 1:
        axes.set_title(series[0].name, loc="left", fontsize=9, fontweight="bold", color=f"#{INK}")
    else:
        axes.legend(frameon=False, ncols=3, loc="lower left", bbox_to_anchor=(0, 1))
