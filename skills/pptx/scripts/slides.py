"""Making a slide of an outline, or several if its content does not fit on one."""

from typing import Any

from dabhand_kit.options import call
from dabhand_kit.outline.parsing import parse_blocks
from dabhand_kit.outline.parsing import text as as_text
from deck import Deck, Shape, Slide, remove
from fitting import fit
from layouts import add_margins, bodies_of, choose, new_slide
from placing import Content, free_places, place, spare_room, text_shape
from plots import plot_of
from table_data import table_of
from text import points_of, write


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
            _write_whole(
                deck, text_shape(slide, free_places(slide), spare_room(deck, slide)), subtitle
            )
        elif not is_heading:
            place(deck, slide, content, is_first=len(slides) == 1)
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
    frame.text = as_text(notes)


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
        box = spare_room(deck, slide)
        shape = text_shape(slide, [], box._replace(top=box.top // 4, height=box.top * 2 // 3))
        shape.text_frame.paragraphs[0]._p.get_or_add_endParaRPr().attrib.update(
            {"sz": "2800", "b": "1"}
        )
    if title:
        _write_whole(deck, shape, title)
    for unused in [shape for shape in slide.placeholders if not shape.text_frame.text]:
        remove(unused)
    if numbered:
        add_margins(deck, slide)
