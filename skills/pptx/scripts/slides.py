"""Making a slide of an outline, or several if its content does not fit on one."""

from dataclasses import dataclass
from typing import Any

from pptx.util import Pt

from charts import Plot, add_chart, plot_of
from colours import themed
from dabhand_kit import figures
from dabhand_kit.options import call
from dabhand_kit.outline.model import Picture, Table, Tiles
from dabhand_kit.outline.parsing import parse_blocks
from dabhand_kit.outline.parsing import text as as_text
from deck import Deck, Shape, Slide, remove
from inheriting import Look
from layouts import Box, add_margins, bodies_of, choose, new_slide, takes_text
from pictures import add_picture, add_tiles
from tables import add_table, pages_of, table_of
from text import Point, fit, points_of, write, write_what_fits


@dataclass
class Content:
    """What has yet to be put on a slide."""

    texts: list[list[Point]]
    """One for each column."""
    visual: Table | Plot | Picture | None = None
    tiles: Tiles | None = None

    @property
    def columns(self) -> int:
        return sum(map(bool, self.texts)) + bool(self.visual)


def add_slides(
    deck: Deck,
    title: str = "",
    subtitle: str = "",
    section: str = "",
    text: Any = None,
    bullets: Any = None,
    numbered: Any = None,
    right: Any = None,
    tiles: Any = None,
    table: Any = None,
    chart: Any = None,
    picture: Any = None,
    notes: str = "",
    layout: str | None = None,
    placeholders: dict[str, Any] | None = None,
) -> list[Slide]:
    if sum(given is not None for given in (table, chart, picture, right)) > 1:
        raise ValueError("It can hold only one of `table`, `chart`, `picture` and `right`.")
    left = [*points_of(text, "none"), *points_of(bullets, "bullet"), *points_of(numbered, "number")]
    content = Content([left, [*points_of(right, "bullet")]], _visual(deck, table, chart, picture))
    content.tiles = None if tiles is None else _block("tiles", tiles)
    is_heading = not (content.columns or content.tiles)
    if section and not is_heading:
        raise ValueError("A `section` slide has only a `subtitle`. Put the content on the next.")
    if subtitle and not is_heading:
        left[:0] = points_of(subtitle, "none")
    slides: list[Slide] = []
    while not slides or content.columns:
        purpose = (
            "section"
            if section
            else "cover"
            if is_heading
            else "two"
            if content.columns > 1
            else "one"
        )
        slides.append(slide := new_slide(deck, choose(deck, purpose, layout)))
        for index, words in (placeholders or {}).items():
            _write_whole(deck, _placeholder(slide, index), words)
        if is_heading and subtitle:
            _write_whole(deck, _text_shape(slide, _free(slide), _spare(deck, slide)), subtitle)
        elif not is_heading:
            _place(deck, slide, content, is_first=len(slides) == 1)
    for number, slide in enumerate(slides, 1):
        count = f" ({number}/{len(slides)})" * (len(slides) > 1)
        _finish(
            deck, slide, as_text(section or title) + count, numbered=not is_heading or bool(section)
        )
    if notes:
        write_notes(slides[0], notes)
    return slides


def write_notes(slide: Slide, notes: str) -> None:
    if (frame := slide.notes_slide.notes_text_frame) is None:
        raise ValueError("This deck's notes pages have no place for text.")
    frame.text = figures.preview(as_text(notes))


def _visual(deck: Deck, table: Any, chart: Any, picture: Any) -> Any:
    if table is not None:
        return call(table_of, table, deck)
    if chart is not None:
        return call(plot_of, chart, deck)
    return None if picture is None else _block("picture", picture)


def _block(kind: str, given: Any) -> Any:
    try:
        return parse_blocks([{kind: given}])[0]
    except ValueError as error:
        raise ValueError(str(error).replace(f"Block 1 ({kind})", f"`{kind}`")) from None


def _place(deck: Deck, slide: Slide, content: Content, *, is_first: bool) -> None:
    free, texts = _free(slide), [points for points in content.texts if points]
    looks = (Look(shape).colour for shape in free if takes_text(shape))
    ink = next((colour for colour in looks if colour is not None), themed("tx1"))
    holders = sorted(
        free[: max(content.columns, 1)], key=lambda s: (not takes_text(s), s.left or 0)
    )
    boxes = [*map(Box.of, holders)] or [_spare(deck, slide)]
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
        shape = _text_shape(slide, holders, box)
        box.put(shape)
        points[:] = write_what_fits(shape, points, may_shrink=is_first)
    if content.visual:
        _place_visual(slide, content, boxes[-1], ink)


def _place_visual(slide: Slide, content: Content, box: Box, ink: Any) -> None:
    visual, content.visual = content.visual, None
    if isinstance(visual, Table):
        first, *others = pages_of(visual, box)
        add_table(slide, first, box, ink)
        if others:
            rest = visual.rows[len(first.table.rows) :]
            content.visual = Table(visual.header, rest, visual.total, visual.align)
    elif isinstance(visual, Plot):
        add_chart(slide, visual, box, ink)
    elif visual:
        add_picture(slide, visual, box)


def _are_twins(boxes: list[Box]) -> bool:
    return boxes[0].top == boxes[1].top and abs(boxes[0].width - boxes[1].width) < Pt(2)


def _free(slide: Slide) -> list[Shape]:
    return [shape for shape in bodies_of(slide) if not shape.text_frame.text]


def _spare(deck: Deck, slide: Slide) -> Box:
    """For a layout with no placeholder to put content in."""
    width, height, title = deck.file.slide_width, deck.file.slide_height, slide.shapes.title
    top = title.top + title.height + Pt(8) if title is not None and title.height else height // 5
    return Box(width // 20, top, width * 9 // 10, max(height * 9 // 10 - top, Pt(40)))


def _text_shape(slide: Slide, free: list[Shape], box: Box) -> Shape:
    """The first of `free` that takes text, which is then no longer free, or else a text box."""
    if (shape := next(filter(takes_text, free), None)) is not None:
        free.remove(shape)
        return shape
    shape = slide.shapes.add_textbox(*box)
    shape.text_frame.word_wrap = True
    return shape


def _placeholder(slide: Slide, index: str) -> Shape:
    found = {str(shape.placeholder_format.idx): shape for shape in bodies_of(slide)}
    if str(index) not in found:
        raise ValueError(f"The layout's `placeholders` are: {', '.join(found) or 'none'}.")
    return found[str(index)]


def _write_whole(deck: Deck, shape: Shape, words: Any) -> None:
    write(shape, [*points_of(words)])
    fit(deck, shape)


def _finish(deck: Deck, slide: Slide, title: str, *, numbered: bool) -> None:
    if title and (shape := slide.shapes.title) is None:
        box = _spare(deck, slide)
        shape = _text_shape(slide, [], box._replace(top=box.top // 4, height=box.top * 2 // 3))
        shape.text_frame.paragraphs[0]._p.get_or_add_endParaRPr().attrib.update(
            {"sz": "2800", "b": "1"}
        )
    if title:
        _write_whole(deck, shape, title)
    for unused in [shape for shape in slide.placeholders if not shape.text_frame.text]:
        remove(unused)
    if numbered:
        add_margins(deck, slide)
