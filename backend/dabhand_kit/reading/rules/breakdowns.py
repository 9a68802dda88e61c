"""Tables that split one count by day, channel or region, and state its total."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from dabhand_kit.reading.calendar_names import WEEKDAYS
from dabhand_kit.reading.numbers import NotANumber, read_number
from dabhand_kit.reading.rules.headings import DIMENSIONS, PLACES
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, QUANTITY, words
from dabhand_kit.reading.rules.search import Search

_TOTAL = {"total", "all", "overall", "sum"}
_AROUND_A_TOTAL = _TOTAL | QUANTITY | {"grand", "week", "weekly", "this", "the", "for"} | DIMENSIONS
_AROUND_A_CHANNEL = {"live", "media", "form", "in", "online", "contact", "inbound", "and"}
_NOTHING = {"", "-", "–", "—", "closed"}
_FEWEST_DAYS = 4
"""A week with a holiday. Fewer may be only the busiest."""


def is_a_total(headings: Sequence[str]) -> bool:
    found = set(words(" ".join(headings)[:LONGEST_LABEL]))
    return bool(found & _TOTAL or found == {"week"}) and found <= _AROUND_A_TOTAL


def add_up_to(total: str, parts: Sequence[str]) -> bool:
    with suppress(NotANumber):
        counts = (read_number(x, whole=True) for x in parts if x.casefold() not in _NOTHING)
        return sum(counts) == read_number(total, whole=True)
    return False


def are_all_parts(names: Sequence[str], corner: str) -> bool:
    """Channels, regions or teams, of which a report lists all. Of topics, it lists the top few."""
    named = [set(words(name[:LONGEST_LABEL])) - _AROUND_A_CHANNEL for name in names]
    known = sum(bool(each) and each <= PLACES for each in named)
    heading = words(corner[:LONGEST_LABEL])
    is_headed_so = not DIMENSIONS.isdisjoint(heading[-1:]) and "top" not in heading
    is_headed_so = is_headed_so or (not corner and not re.search(r"\d", "".join(names)))
    is_distinct = len(set(names)) == len(names)
    return len(names) > 1 and is_distinct and (is_headed_so or 2 * known > len(names))


def are_one_weeks_days(names: Sequence[str], days: Sequence[set[date]], search: Search) -> bool:
    """`days` are those that each name gives, if it gives a date."""
    if not _FEWEST_DAYS <= len(names) <= 7:
        return False
    dated = {day for each in days for day in each}
    span = dated | search.period.days
    if dated and (max(span) - min(span)).days > 6:
        return False
    weekdays = {WEEKDAYS.get(next(iter(name.casefold().split()), "").strip(".,")) for name in names}
    return len(names) in (len(dated), len(weekdays - {None}))
