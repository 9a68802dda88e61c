"""Each kind of change. A function's parameters are the keys that the change takes."""

from collections.abc import Callable
from typing import Any

from copying import copy_of
from dabhand_kit.options import call
from deck import Deck, Slide, remove
from filling import fill, keeping_fit, replace_text
from refilling import set_chart, set_picture
from retabling import set_table
from slides import add_slides, write_notes
from text import points_of, write, write_frame


def _set_text(deck: Deck, slide: Any, shape: Any, text: Any) -> None:
    found = deck.shape(slide, shape, "text")
    with keeping_fit(deck, [found]):
        write(found, [*points_of(text)])


def _set_cell(deck: Deck, slide: Any, row: int, column: int, text: Any, shape: Any = None) -> None:
    table = deck.shape(slide, shape, "table").table
    if not (1 <= row <= len(table.rows) and 1 <= column <= len(table.columns)):
        raise ValueError(f"The table has {len(table.rows)} rows and {len(table.columns)} columns.")
    write_frame(table.cell(row - 1, column - 1).text_frame, [*points_of(text)])


def _set_notes(deck: Deck, slide: Any, text: str) -> None:
    write_notes(deck.slide(slide), text)


def _delete_shape(deck: Deck, slide: Any, shape: Any) -> None:
    remove(deck.shape(slide, shape))


def _add_slide(deck: Deck, content: Any, after: Any = None) -> None:
    before = _slide_before(deck, after)
    for slide in call(add_slides, content, deck):
        deck.place(slide, before)
        before = deck.latest_after[str(after)] = slide


def _copy_slide(deck: Deck, slide: Any, name: str, after: Any = None) -> None:
    if str(name) in deck.named or str(name).isdigit():
        raise ValueError("`name` must be a new word, by which later changes can refer to the copy.")
    after = slide if after is None else after
    copy = copy_of(deck, deck.slide(slide), _slide_before(deck, after))
    deck.named[name] = deck.latest_after[str(after)] = copy


def _move_slide(deck: Deck, slide: Any, after: Any) -> None:
    if (before := _slide_before(deck, after)) is not deck.slide(slide):
        deck.place(deck.slide(slide), before)


def _delete_slide(deck: Deck, slide: Any) -> None:
    deck.delete(deck.slide(slide))


def _slide_before(deck: Deck, after: Any) -> Slide | None:
    if after is None:
        return next(reversed([*deck.file.slides]), None)
    if (latest := deck.latest_after.get(str(after))) in [*deck.file.slides]:
        return latest
    return None if str(after) == "0" else deck.slide(after)


CHANGES: dict[str, Callable[..., Any]] = {
    "fill": fill,
    "replace": replace_text,
    "set_text": _set_text,
    "set_cell": _set_cell,
    "set_table": set_table,
    "set_chart": set_chart,
    "set_picture": set_picture,
    "set_notes": _set_notes,
    "delete_shape": _delete_shape,
    "add_slide": _add_slide,
    "copy_slide": _copy_slide,
    "move_slide": _move_slide,
    "delete_slide": _delete_slide,
}
