"""The days that a file's name gives in full."""

import re
from contextlib import suppress
from datetime import date
from pathlib import PurePath

from dabhand_kit.reading.dates import dates_in

_RUN_TOGETHER = re.compile(r"(?<!\d)(20\d\d)[_ ]?([01]\d)[_ ]?([0-3]\d)(?!\d)")


def named_days(name: str) -> set[date]:
    return clear_days(_RUN_TOGETHER.sub(r" \1-\2-\3 ", PurePath(name).stem).replace("_", " "))


def clear_days(text: str) -> set[date]:
    """Only those that can be read in one way, so not 06-11-2026."""
    days = set()
    for day in (end for written in dates_in(text) for end in (written.first, written.last)):
        readings = set()
        for month, number in [(day.month, day.day), (day.day, day.month)][: 2 if day.mark else 1]:
            with suppress(ValueError):
                readings.add(date(day.year or 0, month, number))
        if len(readings) == 1:
            days |= readings
    return days
