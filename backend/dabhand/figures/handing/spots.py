"""Where numbers stand in a passage, once its references are filled in."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from dabhand_kit.handing.numbers import Number, amount, is_a_name, numbers_in, plain
from dabhand_kit.handing.survey import Passage
from dabhand_kit.references import REFERENCE

_TELLING_DIGITS = 3


@dataclass(frozen=True)
class Spot:
    number: Number
    """Its span is in the passage as it was surveyed."""
    start: int
    """Where `text` begins once the passage is filled in."""
    text: str
    reference: str | None = None
    is_claim: bool = False


def numbers_of(passage: Passage, file_names: Collection[str] = ()) -> Iterator[Number]:
    """A cell that keeps a value is one number, however it is written."""
    if passage.value is None or REFERENCE.search(passage.text):
        is_heading = passage.text.strip() == passage.under
        yield from numbers_in(passage.text, file_names, passage.column, is_heading)
    else:
        yield Number(
            passage.text, 0, len(passage.text), not is_a_name(passage.text, passage.column)
        )


def figures_of(passage: Passage, file_names: Collection[str] = ()) -> Iterator[Number]:
    return (n for n in numbers_of(passage, file_names) if n.is_figure and not passage.counted)


def size_of(passage: Passage, number: Number) -> str:
    return amount(number.text) if passage.value is None else plain(passage.value)


def digits_of(number: str) -> str:
    return re.sub(r"\D", "", number)


def is_telling(number: str) -> bool:
    """It has too many digits to equal another by chance."""
    return len(digits_of(number)) >= _TELLING_DIGITS


def spots_of(
    passage: Passage, texts: Mapping[str, str], file_names: Collection[str]
) -> tuple[str, list[Spot]]:
    """The passage as it will read, and its references, claims and other figures, in order."""
    found: list[tuple[Number, str | None, bool]] = [
        (Number(match[0], *match.span(), True), match[0], False)
        for match in REFERENCE.finditer(passage.text)
    ]
    found += [
        (Number(passage.text[c.start : c.end], c.start, c.end, True), c.reference, True)
        for c in passage.claims
    ]
    found += [
        (number, None, False)
        for number in figures_of(passage, file_names)
        if not any(c.start < number.end and number.start < c.end for c in passage.claims)
    ]
    filled, position, spots = "", 0, []
    for number, reference, is_claim in sorted(found, key=lambda one: one[0].start):
        if number.start >= position:
            text = number.text if is_claim or not reference else texts[reference]
            filled += passage.text[position : number.start]
            spots.append(Spot(number, len(filled), text, reference, is_claim))
            filled, position = filled + text, number.end
    return filled + passage.text[position:], spots


def around(text: str, start: int, end: int, reach: int = 30) -> str:
    """In whole words, since part of a number would misquote it."""
    first, last = max(start - reach, 0), end + reach
    before = re.sub(r"^\S*", "", text[first:start]) if first else text[:start]
    after = re.sub(r"(?<!\S)\S*$", "", text[end:last]) if last < len(text) else text[end:]
    return " ".join(f"{before}{text[start:end]}{after}".split())


def placed(passage: Passage, text: str, start: int, number: str) -> dict[str, Any]:
    """The fields of a `Placed`, for a number at `start` in the passage's `text`."""
    context = around(text, start, start + len(number))
    if context == number.strip() and (labels := [*passage.row[:1], passage.column]) and any(labels):
        context = f"{', '.join(filter(None, labels))}: {context}"
    nth = text.count(number, 0, start)
    return {
        "text": number,
        "place": passage.place,
        "context": context,
        "at": passage.at,
        "nth": nth,
    }
