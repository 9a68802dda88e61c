"""Finding the one spot that a person means."""

from dataclasses import dataclass

from dabhand_kit.pointing.spots import Spot, spots_in
from dabhand_kit.pointing.teaching import is_same
from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.document import Document, Line
from dabhand_kit.reading.fields import Field


class NoOneSpot(ValueError):
    """The message follows the file's name."""


@dataclass(frozen=True)
class Pointed:
    line: int
    cell: int
    spot: Spot
    value: str


def pointed_at(
    document: Document, field: Field, at: str | tuple[int, int], value: str | None
) -> Pointed:
    """`at` is a line and a cell, or else a locator or some of a line's words."""
    lines = _named(document.lines, at) if isinstance(at, str) else [at[0]]
    conventions = Conventions(document)
    found = [
        Pointed(number, cell, spot, held)
        for number in lines
        for line in document.lines[number : number + 1]
        for cell, text in enumerate(line.cells or (line.text,))
        if isinstance(at, str) or cell == at[1]
        for spot in spots_in(text, field, conventions)
        for held in spot.values
        if value in (None, held) or (value and isinstance(at, str) and is_same(field, held, value))
    ]
    if field.type == "text" and isinstance(at, str):
        found = [one for one in found if one.value.casefold() != at.casefold()]
    values = list(dict.fromkeys(one.value for one in found))
    if not values:
        raise NoOneSpot(f"has no {value or field.type} there. Point at another place.")
    if len(values) > 1:
        raise NoOneSpot(f"has several values there ({', '.join(values[:6])}). Say which it is.")
    return found[0]


def _named(lines: tuple[Line, ...], words: str) -> list[int]:
    def plain(text: str) -> str:
        return " ".join(text.casefold().replace(",", " ").split())

    wanted = plain(words)
    named = (
        [n for n, line in enumerate(lines) if plain(line.locator) == wanted]
        or [n for n, line in enumerate(lines) if wanted in map(plain, line.cells)]
        or [n for n, line in enumerate(lines) if wanted in plain(line.text)]
    )
    if not named:
        raise NoOneSpot(
            f"has no place or words “{words}”. Give a label, or a place as it is listed."
        )
    return named
