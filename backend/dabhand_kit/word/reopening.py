"""Turning the figures of a file that was handed over, and since edited, back into references."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from dabhand_kit.handing.numbers import figures_in
from dabhand_kit.word.filling import BOOKMARK
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.passages import pictures
from dabhand_kit.word.text import (
    is_spare,
    nearest,
    offsets,
    own_text,
    pieces_of,
    remove,
    splice,
    text_of,
)

Filled = tuple[str, str]
"""What was written for a figure, and its reference."""

_NAME = re.compile(rf"{BOOKMARK}(\d{{1,9}})", re.IGNORECASE)
# What is typed at a bookmark's edge may land outside it, and still change the number.
_ALONE = r"(?<!\d)(?<!\d[.,])(?<![\s(][-−])(?<!^[-−]){}(?![.,]?\d)"


def marks(package: Package) -> dict[int, str]:
    """The text that each figure's bookmark now holds."""
    return {number: "".join(map(text_of, held)) for number, held in _marked(package).items()}


def reopen(
    package: Package, in_text: Mapping[int, Filled], in_pictures: Sequence[Sequence[Filled]]
) -> None:
    """A figure that no longer reads as it was written stays as plain text."""
    found = [
        (*place, in_text[number][1])
        for number, held in _marked(package).items()
        if number in in_text and (place := _find(held, in_text[number][0]))
    ]
    # From the right, so that the offsets still to be used do not move.
    for paragraph, start, end, reference in sorted(found, key=lambda one: -one[1]):
        splice(paragraph, start, end, reference)
    for _, edge in list(_edges(package)):
        remove(edge)
    for _, picture in pictures(package):
        for drawn_from in sorted(in_pictures, key=len, reverse=True):
            if description := _with_references(picture.get("descr", ""), drawn_from):
                picture.set("descr", description)


def _edges(package: Package) -> Iterator[tuple[int, Element]]:
    """The start and the end of each figure's bookmark."""
    for _, root in package.stories():
        numbers = {
            start.get(f"{W}id"): int(name[1])
            for start in root.iter(f"{W}bookmarkStart")
            if (name := _NAME.fullmatch(start.get(f"{W}name", "")))
        }
        for edge in root.iter(f"{W}bookmarkStart", f"{W}bookmarkEnd"):
            if edge.get(f"{W}id") in numbers:
                yield numbers[edge.get(f"{W}id")], edge


def _marked(package: Package) -> dict[int, list[Element]]:
    numbers = {edge: number for number, edge in _edges(package) if not is_spare(edge)}
    held = defaultdict(list)
    for _, root in package.stories():
        seen = {piece for paragraph in root.iter(f"{W}p") for piece in pieces_of(paragraph)}
        inside: set[int] = set()
        for element in root.iter(f"{W}bookmarkStart", f"{W}bookmarkEnd", f"{W}t"):
            if element in numbers:
                is_start = element.tag == f"{W}bookmarkStart"
                (inside.add if is_start else inside.discard)(numbers[element])
            elif element in seen and element.text:
                for number in inside:
                    held[number].append(element)
    return held


def _find(held: Sequence[Element], written: str) -> tuple[Element, int, int] | None:
    paragraph = nearest(held[-1], f"{W}p")
    assert paragraph is not None
    spans = [(start, end) for piece, start, end in offsets(pieces_of(paragraph)) if piece in held]
    alone = re.compile(_ALONE.format(re.escape(written)))
    found = alone.search(own_text(paragraph), spans[0][0])
    return (paragraph, *found.span()) if found and found.end() <= spans[-1][1] else None


def _with_references(description: str, drawn_from: Sequence[Filled]) -> str | None:
    """A description has no bookmarks, so it must still hold all of a chart's figures, in order."""
    numbers, parts, position = figures_in(description), [], 0
    for written, reference in drawn_from:
        if (found := next((n for n in numbers if n.text == written), None)) is None:
            return None
        parts += [description[position : found.start], reference]
        position = found.end
    return "".join([*parts, description[position:]])
