"""Every value that a text could give a field, where the rules will not choose."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from dabhand_kit.reading.conventions import Conventions, UnclearDate
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.numbers import NotANumber, numbers_in, plain, sole_number

_LONGEST = 500
_DASH_OF_A_RANGE = re.compile(r"(?<=\d)[-–](?=\d)")
_NUMBERED_WEEK = re.compile(r"(?:week |wk )?(\d\d?)(?:,? |/| of )(20\d\d)\b", re.IGNORECASE)


def readings_in(text: str, field: Field, conventions: Conventions) -> list[str]:
    text = text[:_LONGEST]
    if field.type == "number":
        return list(_numbers(text, field, conventions))
    if field.type == "date":
        return list(_days(text, field, conventions))
    return [text] if text and field.type == "text" else []


def _numbers(text: str, field: Field, conventions: Conventions) -> Iterator[str]:
    for written in reversed(dates_in(text)):
        text = f"{text[: written.start]};{text[written.end :]}"
    sole = sole_number(text)
    for number in [sole] if sole else numbers_in(_DASH_OF_A_RANGE.sub(" to ", text)):
        try:
            yield plain(conventions.number(number, field))
        except NotANumber:
            for value in sorted(set(number.readings.values()), reverse=True):
                if not (field.whole and (number.percent or value != value.to_integral_value())):
                    yield plain(value)


def _days(text: str, field: Field, conventions: Conventions) -> Iterator[str]:
    is_last = field.of_range != "first"
    for written in dates_in(text):
        try:
            yield conventions.days(written, field)[is_last].isoformat()
        except UnclearDate as error:
            yield from error.readings(field)
    if field.of_range and (week := _NUMBERED_WEEK.match(text)):
        with suppress(ValueError):
            yield date.fromisocalendar(int(week[2]), int(week[1]), 7 if is_last else 1).isoformat()
