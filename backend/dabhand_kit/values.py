"""For a skill's scripts: reading CSV files, numbers and dates as people write them."""

import re
from contextlib import suppress
from datetime import date

from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.delimited import rows_of
from dabhand_kit.reading.formats.text import decode
from dabhand_kit.reading.numbers import AmbiguousNumber, NotANumber, decimal_mark_of, read_number

__all__ = [
    "AmbiguousNumber",
    "NotANumber",
    "Unreadable",
    "csv_rows",
    "decimal_mark_of",
    "read_date",
    "read_number",
]


def csv_rows(content: bytes) -> list[list[str]]:
    """Every row, whatever the encoding and delimiter. Raises `Unreadable`."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable("is not a CSV file, whatever its name says. Save it as CSV.")
    return rows_of(decode(content))


def read_date(text: str, *, month_first: bool = False) -> date | None:
    """The day, if `text` is one whole date, with or without a time."""
    match dates_in(text):
        case [found] if not (found.start or re.search("[a-z]{4}", text[found.end :])):
            day = found.last
            order = (day.day, day.month) if month_first and day.mark else (day.month, day.day)
            with suppress(ValueError):
                return date(day.year or 0, *order)
    return None
