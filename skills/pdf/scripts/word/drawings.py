"""Pictures, charts, text boxes and coloured shapes in a Word file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dabhand_kit import figures
from typesetting.code import Code, call, joined, points
from typesetting.marking import described
from word.charts import native_chart
from word.parts import Element, attribute, child, outermost, tag
from word.positions import EMU, along, position_of
from word.story import Story
from word.styles import in_points, paint, whole

_THEME_NAMES = {"tx1": "dk1", "bg1": "lt1", "tx2": "dk2", "bg2": "lt2"}


class Floating(Code):
    """It stands outside the line that it is anchored in."""


def drawn(element: Element, story: Story) -> Iterator[Code]:
    frames = list(outermost(element, "inline", "anchor"))
    if not frames:
        yield from _old_style(element, story)
    for frame in frames:
        width, height = (
            whole(attribute(child(frame, "extent"), side)) / EMU for side in ("cx", "cy")
        )
        is_pinned = child(frame, "wrapNone") is not None or (
            tag(frame) == "anchor" and story.part is not story.main
        )
        room = story.paper.height - story.paper.top - story.paper.bottom - 20
        scale = 1 if is_pinned else min(1, story.width / (width or 1), room / (height or 1))
        body = _graphic(frame, width * scale, height * scale, story)
        if body and tag(frame) == "inline":
            yield call("box", body)
        elif body and is_pinned:
            yield Floating(call("pinned", body, **position_of(frame, width, height, story)))
        elif body:
            story.press.note("Text goes below a picture or box that it went round in Word.")
            x = along(
                child(frame, "positionH"),
                story.paper.width,
                story.paper.left,
                story.paper.right,
                width,
            )
            indent = min(max(x - story.paper.left, 0), story.width - width * scale)
            yield Floating(call("block", call("pad", body, left=points(indent)), spacing=points(6)))


def _graphic(frame: Element, width: float, height: float, story: Story) -> Code | None:
    data = child(frame, "graphic/graphicData")
    description = attribute(child(frame, "docPr"), "descr")
    if (chart := child(data, "chart")) is not None:
        return native_chart(story.part.linked(attribute(chart, "id")), width, story)
    if (picture := child(data, "pic/blipFill")) is not None:
        link = attribute(child(picture, "blip"), "embed")
        return _picture(link, width, height, description, story, child(picture, "srcRect"))
    if (shape := child(data, "wsp")) is not None:
        return _shape(shape, width, height, story)
    story.press.note("A diagram or a group of shapes is left out, but for its text boxes.")
    boxes = [_text_box(box, width, story) for box in outermost(frame, "txbxContent")]
    return call("block", joined(boxes), width=points(width)) if boxes else None


def _picture(
    link: str,
    width: float,
    height: float,
    description: str,
    story: Story,
    crop: Element | None = None,
) -> Code | None:
    part = story.part.linked(link)
    try:
        name, *_ = story.press.picture(part.content if part else b"")
    except OSError:
        story.press.note("A picture is left out: it is missing, or of a kind such as EMF.")
        return None
    left, top, right, bottom = (whole(attribute(crop, side)) / 100_000 for side in "ltrb")
    across, down = width / max(1 - left - right, 0.01), height / max(1 - top - bottom, 0.01)
    image = call(
        "image",
        name,
        width=points(across),
        height=points(down),
        fit="stretch",
        alt=figures.preview(description) or None,
    )
    shifted = call(
        "place", Code("left + top"), image, dx=points(-left * across), dy=points(-top * down)
    )
    cropped = call("box", shifted, width=points(width), height=points(height), clip=True)
    return described(cropped, description)


def _shape(shape: Element, width: float, height: float, story: Story) -> Code:
    kind = attribute(child(shape, "spPr/prstGeom"), "prst")
    if kind not in ("rect", "roundRect", "line"):
        story.press.note("A shape is drawn as a plain box.")
    ink = _colour(child(shape, "spPr/ln/solidFill"), story)
    fill = _colour(child(shape, "spPr/solidFill"), story)
    if not fill and child(shape, "spPr/noFill") is None:
        fill = _colour(child(shape, "style/fillRef"), story)
    boxes = [_text_box(box, width - 14, story) for box in outermost(shape, "txbxContent")]
    return call(
        "block",
        joined(boxes),
        width=points(width),
        height=points(height),
        fill=fill,
        stroke=ink,
        inset={"x": points(7), "y": points(3.5)},
        breakable=False,
    )


def _colour(holder: Element | None, story: Story) -> Code | None:
    if name := attribute(child(holder, "schemeClr")):
        holder = child(
            story.styles.theme,
            f"clrScheme/{_THEME_NAMES.get(name, re.sub(r'[^a-zA-Z0-9]', '', name) or 'dk1')}",
        )
    return paint(
        attribute(child(holder, "srgbClr")) or attribute(child(holder, "sysClr"), "lastClr")
    )


def _text_box(box: Element, width: float, story: Story) -> Code:
    return story.lay_out(box, replace(story, is_body=False, width=width, table_style=()))


def _old_style(element: Element, story: Story) -> Iterator[Code]:
    """VML, which Word wrote until 2007, and still writes for watermarks."""
    for shape in outermost(element, "shape", "rect"):
        style = dict(re.findall(r"([\w-]+):([^;]*)", attribute(shape, "style")))
        width, height = (in_points(style.get(side, ""), 72) for side in ("width", "height"))
        if (picture := child(shape, "imagedata")) is not None:
            if body := _picture(attribute(picture, "id"), width, height, "", story):
                yield call("box", body)
        elif words := attribute(child(shape, "textpath"), "string"):
            story.press.note(f"The watermark “{words}” is left out. stamp.py can add it.")
        for box in outermost(shape, "txbxContent"):
            yield Floating(_text_box(box, story.width, story))
