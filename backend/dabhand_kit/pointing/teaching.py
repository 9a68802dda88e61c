"""The label of a value that a person pointed at, if it is safe to trust in other documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dabhand_kit import formulas
from dabhand_kit.pointing.spots import Spot
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field, Value
from dabhand_kit.reading.numbers import sole_number
from dabhand_kit.reading.rules.labels import Labels, words
from dabhand_kit.reading.rules.records import find_records

_MOST_WORDS, _MOST_CHARACTERS = 6, 60
_GENERAL = frozenset(
    words(
        "the of for in on to by our this current all new total subtotal grand sum number count "
        "volume quantity overall actual received value figure result amount data metric measure "
        "item other net gross average rate % name date day today week weekly month monthly "
        "quarter year period gesamt summe totale totaal wert anzahl valeur nombre valor woche "
        "diese semaine cette semana esta datum fecha"
    )
)
_ANOTHER_PERIOD = frozenset(
    words("last previous prior next target goal budget forecast plan cumulative ytd mtd change vs")
)


def label_at(
    document: Document, line: int, cell: int, spot: Spot, field: Field, others: Sequence[Field]
) -> str | None:
    """It may be new and telling, and still not do: try it with `read_under`."""
    known = [Labels(one) for one in (field, *others) if one.type != "list"]
    telling = [text for text in _beside(document, line, cell, spot) if _is_telling(text)]
    # A value under both "North" and "Intake" is named by neither alone.
    if not telling or (len(telling) > 1 and len(document.lines[line].cells) > 2):
        return None
    return None if any(labels.match(telling[0]) for labels in known) else telling[0]


def read_under(
    label: str, document: Document, field: Field, others: Sequence[Field]
) -> dict[str, Value]:
    """By part: what the rules read for the field once they know this label."""
    taught = replace(field, labels=(*field.labels, label))
    return {
        part.name: found
        for part in find_records(document, [taught, *others])
        if isinstance(found := part.findings.get(field.name), Value)
    }


def is_same(field: Field, one: str, other: str) -> bool:
    return formulas.scalar(field.type, one) == formulas.scalar(field.type, other)


def _beside(document: Document, number: int, cell: int, spot: Spot) -> Iterator[str]:
    line = document.lines[number]
    before = (line.cells or (line.text,))[cell][: spot.start]
    if before.strip():
        # Words that run into the value are a sentence's.
        if stated := re.search(r"(?:^|[;|])[\s•*-]*([^;|:=]+?)\s*(?:[:=\t]|\s[-–—])\s*$", before):
            yield stated[1]
    elif line.cells:
        yield from [_bare(text) for text in line.cells[:cell] if not sole_number(text)][-1:]
        top = next(one for one in document.lines if one.table == line.table)
        if top is not line and cell < len(top.cells):
            yield _bare(top.cells[cell])
    elif number and spot.end == len(line.text):
        yield _bare(document.lines[number - 1].text)


def _bare(text: str) -> str:
    return " ".join(text.split()).rstrip(" :=")


def _is_telling(text: str) -> bool:
    found = {word for word in words(text) if not word.isdigit()}
    is_short = len(text) <= _MOST_CHARACTERS and len(text.split()) <= _MOST_WORDS
    is_a_name = not (re.search(r"\d\d|[.!?] \w|[!?]$", text) or dates_in(text))
    return is_short and is_a_name and bool(found - _GENERAL) and found.isdisjoint(_ANOTHER_PERIOD)
