"""Filling a template's placeholders, and replacing text, however its runs are cut."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import groupby
from typing import Any

from pptx.enum.text import PP_ALIGN

from dabhand_kit.names import key
from dabhand_kit.outline.parsing import read_json, text
from dabhand_kit.placeholders import PLACEHOLDER, name_in, substitute_across
from deck import Deck, Shape, Slide, kind_of, shapes_of
from fitting import fit, height_of
from layouts import layouts_of
from refilling import put_picture
from retabling import repeat_row


def fill(
    deck: Deck, values: Any = None, lists: dict[str, Any] | None = None, slide: Any = None
) -> None:
    given = read_json(values) if isinstance(values, str) else dict(values or {})
    rows = {n: v for n, v in given.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
    for name, data in (rows | (lists or {})).items():
        repeat_row(deck, _slides(deck, slide), name, data)
    known = {key(name): value for name, value in given.items() if name not in rows}
    used = {*map(key, rows)}
    for shape in [shape for page in _slides(deck, slide) for shape in shapes_of(page)]:
        found = (
            PLACEHOLDER.fullmatch(shape.text_frame.text.strip()) if shape.has_text_frame else None
        )
        if found and isinstance(picture := known.get(key(name_in(found))), dict):
            put_picture(shape, picture["path"], picture.get("description", ""))
            used.add(key(name_in(found)))

    def written(found: re.Match[str]) -> str | None:
        if (name := key(name_in(found))) not in known or isinstance(value := known[name], dict):
            return None
        used.add(name)
        return "\n".join(map(text, value if isinstance(value, list) else [value]))

    _substitute(deck, slide, PLACEHOLDER, written)
    if unused := [name for name in given if key(name) not in used]:
        deck.notes.append(f"The deck has no placeholder for: {', '.join(unused)}.")


def replace_text(deck: Deck, old: str, new: str, slide: Any = None) -> None:
    pattern = re.compile(r"\s".join(map(re.escape, old.split(" "))))
    if not old or not _substitute(deck, slide, pattern, lambda _: text(new)):
        raise ValueError(f"No text holds '{old}'. It must be within one paragraph.")


def placeholders(deck: Deck) -> list[str]:
    paragraphs = (
        p for slide in deck.file.slides for tree in _trees(slide) for p in tree.iter("{*}p")
    )
    texts = ("".join(piece.text or "" for piece in p.iterfind("{*}r/{*}t")) for p in paragraphs)
    return [*dict.fromkeys(found[0] for words in texts for found in PLACEHOLDER.finditer(words))]


@contextmanager
def keeping_fit(deck: Deck, shapes: list[Shape]) -> Iterator[None]:
    """Text may take the room that it took before, which its author judged better than we can."""
    before = [(shape, shape.text_frame.text, height_of(shape)) for shape in shapes]
    yield
    for shape, words, height in before:
        if shape.text_frame.text != words:
            _let_wrap(deck, shape)
            fit(deck, shape, height if height < float("inf") else 0)


def _let_wrap(deck: Deck, shape: Shape) -> None:
    """A box that does not wrap grows sideways, so it is given the room up to the slide's edge."""
    frame = shape.text_frame
    if (
        frame.word_wrap is False
        and height_of(shape) > shape.height.pt
        and frame.paragraphs[0].alignment in (None, PP_ALIGN.LEFT)
    ):
        frame.word_wrap = True
        shape.width = max(shape.width, deck.file.slide_width * 95 // 100 - shape.left)


def _substitute(
    deck: Deck, slide: Any, pattern: re.Pattern[str], written: Callable[[re.Match[str]], str | None]
) -> int:
    slides = _slides(deck, slide)
    trees = [tree for page in slides for tree in _trees(page)]
    if slide is None:
        trees += [one.element for one in (*layouts_of(deck), *deck.file.slide_masters)]
    shapes = [
        s for page in slides for s in shapes_of(page) if s.has_text_frame and pattern.search(s.text)
    ]
    times = 0
    with keeping_fit(deck, shapes):
        for paragraph in [paragraph for tree in trees for paragraph in tree.iter("{*}p")]:
            for is_text, runs in groupby([*paragraph], lambda child: child.tag.endswith("}r")):
                pieces = [run.find("{*}t") for run in runs] if is_text else []
                times += substitute_across(pieces, pattern, written)
            _break_lines(paragraph)
    return times


def _break_lines(paragraph: Any) -> None:
    """Each line of a value becomes a paragraph, so a list fills a bullet with bullets."""
    while run := [r for r in paragraph.iterfind("{*}r") if "\n" in (r.findtext("{*}t") or "")][:1]:
        place, rest = paragraph.index(run[0]), deepcopy(paragraph)
        run[0].find("{*}t").text, rest[place].find("{*}t").text = (
            run[0].findtext("{*}t").split("\n", 1)
        )
        del paragraph[place + 1 :]
        del rest[rest[0].tag.endswith("}pPr") : place]
        paragraph.addnext(rest)
        paragraph = rest


def _slides(deck: Deck, slide: Any) -> list[Slide]:
    return [*deck.file.slides] if slide is None else [deck.slide(slide)]


def _trees(slide: Slide) -> Iterator[Any]:
    yield slide.element
    yield from (shape.chart._chartSpace for shape in shapes_of(slide) if kind_of(shape) == "chart")
    if slide.has_notes_slide:
        yield slide.notes_slide.element
