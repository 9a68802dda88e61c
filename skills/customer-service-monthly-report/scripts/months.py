"""Months, runs of months, and how they are written."""

from __future__ import annotations

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta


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
