"""Days, weeks, months, quarters and years: which one a date is in, and what it is called."""

import re
from calendar import monthrange
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from dabhand_kit.reports.parts import Period
from dabhand_kit.values import read_date

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_MONTH_IN_DIGITS = re.compile(r"(?P<y>\d{4})[-/.](?P<m>\d\d?)|(?P<mm>\d\d?)[-/.](?P<yy>\d{4})")
_FEW_DAYS = 7


@dataclass(frozen=True, order=True)
class Span:
    first: date
    last: date

    @classmethod
    def round(cls, day: date, per: Period) -> Self:
        if per == "day":
            return cls(day, day)
        if per == "week":
            monday = day - timedelta(day.weekday())
            return cls(monday, monday + timedelta(6))
        start = day.month - (day.month - 1) % _MONTHS_IN[per]
        end = start + _MONTHS_IN[per] - 1
        return cls(date(day.year, start, 1), date(day.year, end, monthrange(day.year, end)[1]))

    @classmethod
    def asked(cls, month: str | None, through: str | None) -> Self | None:
        """Raises `ValueError`."""
        days = []
        for text in filter(None, (month, through)):
            if not (day := month_in(text)):
                raise ValueError(f"'{text}' is not a month. Write it as YYYY-MM.")
            days.append(day)
        if days and days[-1] < days[0]:
            raise ValueError(f"The last month, {through}, is before the first, {month}.")
        return cls(days[0], cls.round(days[-1], "month").last) if days else None

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def in_months(self) -> str:
        first, last = self.first, self.last
        if (first.year, first.month) == (last.year, last.month):
            return f"{last:%B %Y}"
        return f"{first:%B}{f' {first.year}' * (first.year != last.year)} to {last:%B %Y}"

    def name(self, per: Period, short: bool = False) -> str:
        """A short one is for a chart."""
        first, last = self.first, self.last
        if per in ("day", "week") and short:
            return f"{last.day} {last:%b}"
        if per == "week":
            return f"{first.day} {first:%b} – {last.day} {last:%b %Y}"
        return {
            "day": f"{last.day} {last:%B %Y}",
            "month": f"{last:%b %Y}" if short else f"{last:%B %Y}",
            "quarter": f"Q{last.month // 3} {last.year}",
            "year": str(last.year),
        }[per]


def month_in(text: str) -> date | None:
    """The first day of "March 2026", "2026-03" or "03/2026"."""
    if found := _MONTH_IN_DIGITS.fullmatch(text := text.strip()):
        return read_date(f"{found['y'] or found['yy']}-{int(found['m'] or found['mm']):02}-01")
    return read_date(f"1 {text}") if re.fullmatch(r"[^\W\d]+\.?[ ,-]+(de )?\d{4}", text) else None


def fitting(days: Collection[date]) -> Period:
    """The period that gives a handful of groups."""
    length = (max(days) - min(days)).days if days else 0
    is_weekly = len({day.weekday() for day in days}) == 1
    if length < _FEW_DAYS or (is_weekly and len({*days}) <= _FEW_DAYS):
        return "day"
    return "week" if length < 31 else "month" if length < 550 else "quarter"
