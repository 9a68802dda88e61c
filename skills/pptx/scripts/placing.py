"""Sharing the room under a slide's title among its tiles, text and table, chart or picture."""

from dataclasses import dataclass, field, replace
from typing import Any

from pptx.util import Pt

from charts import add_chart
from colours import themed
from dabhand_kit.outline.model import Picture, Table, Tiles
from deck import Deck, Shape, Slide
from fitting import write_what_fits
from inheriting import Look
from layouts import Box, bodies_of, takes_text
from paging import Page, pages_of
from pictures import add_picture, add_tiles
from plots import Plot
from tables import add_table
from text import Point


@dataclass
class Content:
    """What has yet to be put on a slide."""

    texts: list[list[Point]]
    """One for each column."""
    visual: Table | Plot | Picture | None = None
    tiles: Tiles | None = None
    pages: dict[Box, list[Page]] = field(default_factory=dict)

    @property
    def columns(self) -> int:
        return sum(map(bool, self.texts)) + bool(self.visual)


def place(deck: Deck, slide: Slide, content: Content, *, is_first: bool) -> None:
    free, texts = free_places(slide), [points for points in content.texts if points]
    looks = (Look(shape).colour for shape in free if takes_text(shape))
    ink = next((colour for colour in looks if colour is not None), themed("tx1"))
    holders = sorted(
        free[: max(content.columns, 1)], key=lambda s: (not takes_text(s), s.left or 0)
    )
    boxes = [*map(Box.of, holders)] or [spare_room(deck, slide)]
    if len(boxes) < content.columns:
        boxes = boxes[0].columns(1, 1)
    if content.tiles:
        whole = boxes[0]._replace(width=max(b.left + b.width for b in boxes) - boxes[0].left)
        height = min(Pt(96), whole.height // 3) if content.columns else min(Pt(170), whole.height)
        drop = 0 if content.columns else (whole.height - height) // 3
        add_tiles(
            deck,
            slide,
            content.tiles.tiles,
            whole._replace(top=whole.top + drop, height=height),
            ink,
        )
        boxes, content.tiles = [box.below(height + Pt(14)) for box in boxes], None
    if content.visual and texts and _are_twins(boxes):
        boxes = (
            boxes[0]._replace(width=boxes[1].left + boxes[1].width - boxes[0].left).columns(3, 5)
        )
    for points, box in zip(texts, boxes, strict=False):
        shape = text_shape(slide, holders, box)
        box.put(shape)
        points[:] = write_what_fits(shape, points, may_shrink=is_first)
    if content.visual:
        _place_visual(slide, content, boxes[-1], ink)


def _place_visual(slide: Slide, content: Content, box: Box, ink: Any) -> None:
    visual, content.visual = content.visual, None
    if isinstance(visual, Table):
        # Paged once, a table has the same type and columns on each slide that it runs over.
        first, *others = content.pages.get(box) or pages_of(visual, box)
        add_table(slide, first, box, ink)
        if others:
            content.visual = replace(visual, rows=visual.rows[len(first.table.rows) :])
            content.pages = {box: others}
    elif isinstance(visual, Plot):
        add_chart(slide, visual, box, ink)
    elif visual:
        add_picture(slide, visual, box)


def _are_twins(boxes: list[Box]) -> bool:
    return boxes[0].top == boxes[1].top and abs(boxes[0].width - boxes[1].width) < Pt(2)


def free_places(slide: Slide) -> list[Shape]:
    return [shape for shape in bodies_of(slide) if not shape.text_frame.text]


def spare_room(deck: Deck, slide: Slide) -> Box:
    """For a layout with no placeholder to put content in."""
    width, height, title = deck.file.slide_width, deck.file.slide_height, slide.shapes.title
    top = title.top + title.height + Pt(8) if title is not None and title.height else height // 5
    return Box(width // 20, top, width * 9 // 10, max(height * 9 // 10 - top, Pt(40)))


def text_shape(slide: Slide, free: list[Shape], box: Box) -> Shape:
    """The first of `free` that takes text, which is then no longer free, or else a text box."""
    if (shape := next(filter(takes_text, free), None)) is not None:
        free.remove(shape)
        return shape
    shape = slide.shapes.add_textbox(*box)
    shape.text_frame.word_wrap = True
    return shape
