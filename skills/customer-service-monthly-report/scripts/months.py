"""Months, runs of months, and how they are written."""

from __future__ import annotations

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

_NAMES = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}
_YEAR_FIRST = re.compile(r"(?<!\d)(20\d\d)(?:[-_./ ](0[1-9]|1[0-2])|(0[1-9]|1[0-2])[0-3]\d)(?!\d)")
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)[-_. ](\d\d?)[-_. ](20\d\d)(?!\d)")
_SPELLED = re.compile(rf"(?<![a-z])({'|'.join(_NAMES)})(?![a-z])")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")


@dataclass(frozen=True, order=True)
class Month:
    year: int
    number: int

    @classmethod
    def parse(cls, text: str) -> Month:
        return cls.of(date.fromisoformat(f"{text}-01"))

    @classmethod
    def of(cls, day: date) -> Month:
        return cls(day.year, day.month)

    @property
    def first_day(self) -> date:
        return date(self.year, self.number, 1)

    @property
    def last_day(self) -> date:
        return date(self.year, self.number, calendar.monthrange(self.year, self.number)[1])

    @property
    def previous(self) -> Month:
        return Month.of(self.first_day - timedelta(1))

    @property
    def name(self) -> str:
        return calendar.month_name[self.number]

    def through(self, last: Month) -> list[Month]:
        months = [last]
        while months[-1] > self:
            months.append(months[-1].previous)
        return months[::-1]

    def __str__(self) -> str:
        return f"{self.name} {self.year}"


def is_named_for_another(path: str, months: Sequence[Month]) -> bool:
    """Whether a file's name gives a date, and no way of reading it falls in these months."""
    path = path.lower()
    years = [int(year) for year in _YEAR.findall(path)] or [month.year for month in months]
    named = {Month(int(y), int(a or b)) for y, a, b in _YEAR_FIRST.findall(path)}
    named |= {Month(int(y), int(n)) for a, b, y in _DAY_FIRST.findall(path) for n in (a, b)}
    named |= {Month(year, _NAMES[name]) for name in _SPELLED.findall(path) for year in years}
    return bool(named) and named.isdisjoint(months)


def span(months: Sequence[Month]) -> str:
    first, last = months[0], months[-1]
    if first == last:
        return str(first)
    joint = "and" if len(months) == 2 else "to"
    return f"{first.name if first.year == last.year else first} {joint} {last}"


def spelled(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def joined(parts: Sequence[object]) -> str:
    *most, last = map(str, parts)
    return f"{', '.join(most)} and {last}" if most else last


def weeks_ending(days: Sequence[date]) -> str:
    return f"the week{'s' * (len(days) > 1)} ending {joined([spelled(day) for day in days])}"
