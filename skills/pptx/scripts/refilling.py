"""New content for a chart or picture that is there already, in the look that it has."""

import math
from typing import Any

from charts import add_chart, describe
from colours import themed
from dabhand_kit.handing.pptx.claims import values_in
from dabhand_kit.options import call
from dabhand_kit.outline.charts import value_of
from dabhand_kit.outline.model import Picture
from dabhand_kit.outline.parsing import text
from deck import Deck, Shape, remove
from layouts import Box
from pictures import add_picture
from plots import KINDS, Plot, plot_of
from text import Point, write_frame


def set_chart(
    deck: Deck, slide: Any, chart: Any = None, kind: str | None = None, shape: Any = None
) -> None:
    found = deck.shape(slide, shape, "chart")
    old = found.chart
    if old._chartSpace.xpath(".//c:xVal"):
        raise ValueError("A scatter or bubble chart cannot be changed here.")
    was = "".join(old._chartSpace.xpath("(.//c:val//c:formatCode)[1]/text()"))
    if chart is None:
        chart = _shown_by(found)
    kind = kind or chart.get("kind")
    plot: Plot = call(
        plot_of, {"format": was.removeprefix("General"), **chart, "kind": kind or "bar"}, deck
    )
    if kind and KINDS[kind] != old.chart_type:
        colours = old._chartSpace.xpath("c:txPr//a:defRPr/a:solidFill")
        _swap(
            found,
            add_chart(
                found.part.slide, plot, Box.of(found), colours[0] if colours else themed("tx1")
            ),
        )
    else:
        _replace_data(found, plot)


def set_picture(
    deck: Deck, slide: Any, path: str, description: str = "", shape: Any = None
) -> None:
    put_picture(deck.shape(slide, shape, "" if shape else "picture"), path, description)


def put_picture(shape: Shape, path: str, description: str) -> None:
    _swap(shape, add_picture(shape.part.slide, Picture(path, text(description)), Box.of(shape)))


def _shown_by(shape: Shape) -> dict[str, Any]:
    """A value keeps its reference, unless it has been changed since."""
    series = [one for plot in shape.chart.plots for one in plot.series]
    count = sum(value is not None for one in series for value in one.values)
    references = iter(values_in(shape.element.xpath("string(.//p:cNvPr/@descr)"), count))

    def point(value: float | None) -> str | float | None:
        reference = None if value is None else next(references)
        return reference if reference and math.isclose(value_of(reference), value or 0) else value

    return {
        "labels": [*shape.chart.plots[0].categories],
        "series": [{"name": one.name, "values": [*map(point, one.values)]} for one in series],
    }


def _replace_data(shape: Shape, plot: Plot) -> None:
    chart = shape.chart
    names = [one.name for drawn in chart.plots for one in drawn.series]
    if (link := chart._chartSpace.xlsx_part_rId) and chart.part.rels[link].is_external:
        chart._chartSpace._remove_externalData()
        chart.part.rels.pop(link)
    chart.replace_data(plot.data())
    for added in chart._chartSpace.xpath(".//c:ser")[len(names) :]:
        for copied in added.xpath("c:spPr | c:marker/c:spPr"):  # It would be the last one's twin.
            copied.getparent().remove(copied)
        chart.has_legend = True
    if (
        chart.has_title
        and chart.chart_title.has_text_frame
        and [chart.chart_title.text_frame.text] == names
    ):
        write_frame(
            chart.chart_title.text_frame, [Point(", ".join(name for name, _ in plot.series))]
        )
    # A scale that was fixed for the old numbers would cut the new ones off.
    numbers = [value for _, values in plot.series for value in values if value is not None]
    for limit in chart._chartSpace.xpath(".//c:valAx/c:scaling/*[self::c:min or self::c:max]"):
        sign = 1 if limit.tag.endswith("max") else -1
        if any(sign * number > sign * float(limit.get("val")) for number in numbers):
            limit.getparent().remove(limit)
    describe(shape, plot)


def _swap(old: Shape, new: Shape) -> None:
    """The new one takes the old one's number, and so its animations."""
    id, name = old.shape_id, old.name
    old.element.addnext(new.element)
    old.element.xpath(".//p:cNvPr")[0].set("id", "0")
    remove(old)
    new.element.xpath(".//p:cNvPr")[0].attrib.update({"id": str(id), "name": name})
