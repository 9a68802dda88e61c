"""Charts, drawn from the ledger's own values."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dabhand_kit import figures
from house_style import GREY, INK, RULE

_OTHER_COLOURS = ("#C2691D", "#4A67A8", "#8B5A9E", "#6B8E23", "#A8474A")
_MUTED = "#A9B3BC"
_MOST_LABELLED_POINTS = 14


@dataclass(frozen=True)
class _Series:
    name: str
    colour: str
    values: list[float]
    texts: list[str]


def draw(content: dict[str, Any], accent: str) -> io.BytesIO:
    if (kind := content.get("kind", "bar")) not in ("line", "bar"):
        raise ValueError("`kind` must be line or bar.")
    labels = [_text(label) for label in content["labels"]]
    colours = [f"#{accent}", *_OTHER_COLOURS]
    series = [_series(one, colours[n % len(colours)]) for n, one in enumerate(content["series"])]
    if not labels or not series or any(len(one.values) != len(labels) for one in series):
        raise ValueError("each series needs one value for every label.")
    panels = [[one] for one in series] if content.get("panels") else [series]

    picture = io.BytesIO()
    # A dollar sign in a label is money, and not the start of a formula.
    with rc_context({"font.size": 8, "text.parse_math": False}):
        figure = Figure(figsize=(6.5, 1.5 + 1.3 * len(panels)), layout="constrained")
        all_axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
        for axes, shown in zip(all_axes, panels, strict=True):
            (_lines if kind == "line" else _bars)(axes, shown, int(content.get("muted", 0)))
            _dress(axes, shown, labels)
        figure.savefig(picture, dpi=200, metadata={"Software": None})
    return picture


def describe(content: dict[str, Any]) -> str:
    """For a screen reader. Its references also record which figures the chart was drawn from."""
    series = [
        f"{one['name']}: "
        + "; ".join(
            f"{label}: {value}"
            for label, value in zip(content["labels"], one["values"], strict=True)
            if value is not None
        )
        for one in content["series"]
    ]
    return f"{content.get('kind', 'bar').capitalize()} chart. {'. '.join(series)}."


def _series(content: dict[str, Any], colour: str) -> _Series:
    values = content["values"]
    return _Series(_text(content["name"]), colour, [*map(_value, values)], [*map(_text, values)])


def _text(given: object) -> str:
    return "" if given is None else figures.preview(str(given))


def _value(given: Any) -> float:
    if given is None:
        return math.nan
    return float(figures.get(given) if str(given).startswith("{{") else given)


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
