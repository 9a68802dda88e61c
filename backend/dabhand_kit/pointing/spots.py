"""The places in a cell or a line that could hold a field's value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from dabhand_kit.reading.conventions import Conventions, UnclearDate
from dabhand_kit.reading.dates import WrittenDate, WrittenDay, dates_in
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.numbers import AmbiguousNumber, NotANumber, numbers_in, sole_number


@dataclass(frozen=True)
class Spot:
    start: int
    end: int
    values: tuple[str, ...]
    """Several, if it can be read in more than one way."""


def spots_in(text: str, field: Field, conventions: Conventions) -> list[Spot]:
    if field.type == "number":
        return list(_numbers(text, field, conventions))
    if field.type == "date":
        spots = (Spot(d.start, d.end, _days(d, field, conventions)) for d in dates_in(text))
        return [spot for spot in spots if spot.values]
    start = _after_label(text)
    return [Spot(start, len(text), (text[start:],))] if text[start:].strip() else []


def _after_label(text: str) -> int:
    label = re.match(r"[^:]{1,80}:\s+", text)
    return label.end() if label else 0


def _numbers(text: str, field: Field, conventions: Conventions) -> Iterator[Spot]:
    # Only a number that stands alone may have brackets for its minus.
    start = _after_label(text)
    alone = sole_number(text[start:])
    dates = dates_in(text)
    for number in [replace(alone, start=start, end=len(text))] if alone else numbers_in(text):
        if not alone and any(day.start <= number.start < day.end for day in dates):
            continue
        try:
            values = [conventions.number(number, field)]
        except AmbiguousNumber:
            values = sorted(number.readings.values())
        except NotANumber:
            continue
        yield Spot(number.start, number.end, tuple(f"{value:f}" for value in values))


def _days(written: WrittenDate, field: Field, conventions: Conventions) -> tuple[str, ...]:
    ways = [
        replace(written, first=_fixed(written.first, swap), last=_fixed(written.last, swap))
        for swap in (False, True)
    ]
    for readings in ([written], ways):
        days = set()
        for reading in readings:
            with suppress(UnclearDate):
                first, last = conventions.days(reading, field)
                days |= {"first": {first}, "last": {last}, None: {first, last}}[field.of_range]
        if days:
            break
    return tuple(sorted(day.isoformat() for day in days))


def _fixed(day: WrittenDay, swap: bool) -> WrittenDay:
    if swap and day.mark:
        day = replace(day, day=day.month, month=day.day)
    return replace(day, mark="")
