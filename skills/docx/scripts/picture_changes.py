"""Changing a picture or a chart. It keeps its place and its width."""

import io
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import IO, Any

from docx.image.exceptions import UnrecognizedImageError
from docx.oxml.ns import qn
from PIL import Image

from dabhand_kit import figures
from dabhand_kit.outline import charts, model, parsing
from dabhand_kit.outline.descriptions import describe, read_description
from dabhand_kit.outline.drawn import with_layout_of
from dabhand_kit.word.text import nearest, remove
from draft import Draft, Place
from removal import is_blank, take_out


def swap(part: Any, drawing: Any, image: str | IO[bytes], description: str) -> None:
    if (fill := next(drawing.iter(qn("a:blip")), None)) is None:
        raise ValueError("That is a shape or one of Word's own charts. Drop it, and add a new one.")
    try:
        link, new = part.get_or_add_image(image)
    except UnrecognizedImageError:
        raise ValueError("Word takes a picture as PNG, JPEG, GIF, BMP or TIFF.") from None
    # With the old picture go its crop, and any sharper copy of it.
    for old in [*fill, *drawing.iter(qn("a:srcRect"))]:
        remove(old)
    fill.attrib.clear()
    fill.set(qn("r:embed"), link)
    for size in drawing.iter(qn("wp:extent"), qn("a:ext")):
        if size.get("cx"):
            size.set("cy", str(int(size.get("cx")) * new.px_height // new.px_width))
    next(drawing.iter(qn("wp:docPr"))).set("descr", description)


def swap_picture(
    draft: Draft, path: str, description: str, block: Place | None = None, number: int | None = None
) -> None:
    swap(draft.document.part, draft.picture(block, number), path, parsing.text(description))


def drop_picture(draft: Draft, block: Place | None = None, number: int | None = None) -> None:
    drawing = draft.picture(block, number)
    paragraph = nearest(drawing, qn("w:p"))
    # A shape comes with a second copy of itself, under one parent in its run.
    remove(next(e for e in (drawing, *drawing.iterancestors()) if e.getparent().tag == qn("w:r")))
    if is_blank(paragraph):
        take_out([paragraph])


def chart(
    draft: Draft,
    block: Place | None = None,
    number: int | None = None,
    kind: str | None = None,
    labels: list[Any] | None = None,
    series: list[Any] | None = None,
    panels: bool | None = None,
    add_series: Sequence[dict[str, Any]] = (),
) -> None:
    """What is not given is read from the chart itself."""
    drawing = draft.picture(block, number)
    old = _chart_in(draft.document.part, drawing)
    if old is None and not (labels and series):
        raise ValueError("This chart was not drawn here, so give its `labels` and `series` too.")
    given = {"kind": kind, "labels": labels, "series": series, "panels": panels}
    changed = {key: value for key, value in given.items() if value is not None}
    new = parsing.parse_chart((asdict(old) if old else {}) | changed)
    for one in add_series:
        new = _with_series(new, one["name"], one["values"])
    swap(draft.document.part, drawing, charts.draw(new, draft.look.accent), describe(new))


def _chart_in(part: Any, drawing: Any) -> model.Chart | None:
    chart = read_description(next(drawing.iter(qn("wp:docPr"))).get("descr", ""))
    fill = next(drawing.iter(qn("a:blip")), None)
    if chart is None or fill is None:
        return None
    image = part.related_parts[fill.get(qn("r:embed"))]
    return with_layout_of(Image.open(io.BytesIO(image.blob)), chart)


def _with_series(chart: model.Chart, name: str, by_label: dict[str, Any]) -> model.Chart:
    values = {figures.preview(label): value for label, value in by_label.items()}
    points = [values.get(figures.preview(label)) for label in chart.labels]
    if all(point is None for point in points):
        raise ValueError(f"'{name}' needs values for the labels {', '.join(chart.labels)}.")
    added = parsing.parse_chart(
        {"labels": chart.labels, "series": [{"name": name, "values": points}]}
    )
    return replace(chart, series=[*(s for s in chart.series if s.name != name), *added.series])
