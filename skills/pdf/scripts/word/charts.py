"""Word's own charts, drawn again from the values that the file keeps with them."""

from dabhand_kit.outline.colours import DEFAULT_ACCENT
from dabhand_kit.outline.parsing import parse_chart
from from_outline import chart_code
from typesetting.code import Code, points
from word.parts import Element, Part, attribute, child, tag
from word.story import Story
from word.styles import paint, whole

_KINDS = {"barChart": "bar", "lineChart": "line", "pieChart": "pie", "doughnutChart": "pie"}


def native_chart(part: Part | None, width: float, story: Story) -> Code | None:
    area = child(part.root, "chart/plotArea") if part else None
    plots = [] if area is None else [plot for plot in area if tag(plot).endswith("Chart")]
    series = [one for plot in plots for one in plot.iterfind("{*}ser")]
    try:
        labels = _points(child(series[0], "cat"))
        given = {
            "kind": _KINDS[tag(plots[0])],
            "labels": labels,
            "series": [_series(one, len(labels)) for one in series],
        }
        chart = parse_chart(given)
    except (LookupError, ValueError):
        story.press.note("A chart of a kind that cannot be drawn here is left out.")
        return None
    story.press.note("Word's own charts are drawn again from their values, so they look different.")
    accent = attribute(child(story.styles.theme, "clrScheme/accent1/srgbClr"))
    return chart_code(
        chart, accent if paint(accent) else DEFAULT_ACCENT, story.press, points(width)
    )


def _series(series: Element, count: int) -> dict[str, object]:
    name = series.findtext("{*}tx//{*}v")
    return {"name": name, "values": (_points(child(series, "val")) + [None] * count)[:count]}


def _points(holder: Element | None) -> list[str | None]:
    found = () if holder is None else holder.iter("{*}pt")
    values = {whole(attribute(point, "idx")): point.findtext("{*}v") for point in found}
    return [values.get(n) for n in range(min(max(values, default=-1) + 1, 5000))]
