"""Pictures, and the tiles that show a few figures large."""

import io
from typing import Any

from PIL import Image, ImageOps
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from colours import paint, themed
from dabhand_kit import figures
from dabhand_kit.outline.model import Picture, Tile
from deck import Deck, Shape, Slide
from fitting import fit
from layouts import Box
from measuring import width_of
from text import points_of, write

_UPRIGHT, _ORIENTATION = 1, 0x0112


def add_picture(slide: Slide, picture: Picture, box: Box) -> Shape:
    """All of it, as large as `box` allows."""
    shape = slide.shapes.add_picture(_usable(picture.path), box.left, box.top)
    scale = min(box.width / shape.width, box.height / shape.height)
    width, height = int(shape.width * scale), int(shape.height * scale)
    Box(
        box.left + (box.width - width) // 2, box.top + (box.height - height) // 2, width, height
    ).put(shape)
    shape.element.xpath(".//p:cNvPr")[0].set("descr", picture.description)
    return shape


def add_tiles(deck: Deck, slide: Slide, tiles: list[Tile], box: Box, ink: Any) -> None:
    boxes = box.columns(*[1] * len(tiles), gap=Pt(16))
    lines = [[next(points_of([words])) for words in (tile.value, tile.label)] for tile in tiles]
    widest = max(width_of(value.text, 1, bold=True) for value, _ in lines) or 1
    size = int(max(min(box.height / Pt(1) * 0.3, (boxes[0].width / Pt(1) - 20) / widest), 16))
    for points, place in zip(lines, boxes, strict=True):
        shape = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *place)
        shape.name = f"Key figure: {figures.preview(points[1].text)[:40]}"
        shape.element.remove(shape.element.find("{*}style"))
        shape.element.spPr.append(themed("accent1", opacity=10))
        shape.text_frame.word_wrap, shape.text_frame.vertical_anchor = True, MSO_ANCHOR.MIDDLE
        write(shape, points)
        for paragraph, is_value in zip(shape.text_frame.paragraphs, (True, False), strict=True):
            paragraph.alignment = PP_ALIGN.CENTER
            for run in paragraph.runs:
                run.font.size, run.font.bold = Pt(size if is_value else 15), is_value
                paint(run.font, themed("accent1") if is_value else ink)
        fit(deck, shape)


def _usable(path: str) -> str | io.BytesIO:
    """PowerPoint reads few formats, and shows a phone's photograph on its side."""
    try:
        with Image.open(path) as image:
            is_upright = image.getexif().get(_ORIENTATION, _UPRIGHT) == _UPRIGHT
            if is_upright and image.format in ("PNG", "JPEG", "GIF"):
                return path
            converted, is_photograph = io.BytesIO(), image.format in ("JPEG", "MPO")
            upright = ImageOps.exif_transpose(image)
            upright.convert("RGB" if is_photograph else "RGBA").save(
                converted, "JPEG" if is_photograph else "PNG"
            )
    except OSError:
        raise ValueError(
            f"'{path}' is not a picture that can be used. Give a PNG or JPEG."
        ) from None
    return converted
