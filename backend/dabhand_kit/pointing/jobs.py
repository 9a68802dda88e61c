"""The jobs behind the review screen. In each, the first of `fields` is the one in question."""

from dataclasses import asdict
from typing import Any

from dabhand_kit.job import INPUT, job
from dabhand_kit.jobs import field_from
from dabhand_kit.pointing.places import NoOneSpot, pointed_at
from dabhand_kit.pointing.spots import spots_in
from dabhand_kit.pointing.teaching import is_same, label_at, read_under
from dabhand_kit.reading.conventions import Conventions
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.fields import Value
from dabhand_kit.reading.formats.read import read_document

Json = dict[str, Any]

_MOST_LINES = 400
_AROUND = 400
"""The characters that a quote keeps on each side of its value."""


@job
def lines(name: str, fields: list[Json], start: int | None, near: str) -> Json:
    """From `start`, or else from a little above the locator `near`."""
    document = read_document(INPUT.read_bytes(), name)
    field, conventions = field_from(**fields[0]), Conventions(document)
    if start is None:
        at = next((n for n, line in enumerate(document.lines) if line.locator == near), 0)
        start = at - at % _MOST_LINES
    shown = [
        {
            "number": number,
            "locator": line.locator,
            "table": line.table,
            "heading": line.heading,
            "cells": [
                {"text": text, "spots": list(map(asdict, spots_in(text, field, conventions)))}
                for text in line.cells or (line.text,)
            ],
        }
        for number, line in enumerate(document.lines[start : start + _MOST_LINES], start)
    ]
    return {"lines": shown, "start": start, "step": _MOST_LINES, "total": len(document.lines)}


@job
def point(name: str, fields: list[Json], part: str, at: Any, value: str | None) -> Json:
    """The label comes back only if, knowing it, the rules read this very value."""
    document = read_document(INPUT.read_bytes(), name)
    field, *others = (field_from(**one) for one in fields)
    try:
        found = pointed_at(document, field, at if isinstance(at, str) else tuple(at), value)
    except NoOneSpot as error:
        raise Unreadable(str(error)) from None
    label = label_at(document, found.line, found.cell, found.spot, field, others)
    read = read_under(label, document, field, others).get(part) if label else None
    line, spot = document.lines[found.line], found.spot
    quote, cell = line.text, found.cell if line.cells else None
    if len(quote) > 2 * _AROUND:
        text = (line.cells or (line.text,))[found.cell]
        quote, cell = text[max(0, spot.start - _AROUND) : spot.end + _AROUND], None
    return {
        "value": asdict(Value(found.value, line.locator, quote, line.ocr, cell=cell)),
        "label": label if read and is_same(field, read.value, found.value) else None,
    }


@job
def under_label(name: str, fields: list[Json], label: str) -> Json:
    document = read_document(INPUT.read_bytes(), name)
    field, *others = (field_from(**one) for one in fields)
    return {part: asdict(one) for part, one in read_under(label, document, field, others).items()}
