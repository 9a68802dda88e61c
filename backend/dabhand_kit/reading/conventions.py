"""What the rest of a document says about a number or date that could be read in two ways."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property

from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.dates import MONTH_NAME, WrittenDate, WrittenDay
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.numbers import DecimalMark, WrittenNumber, decimal_mark_of

_WORKBOOKS = ("xlsx", "xlsb", "xls", "ods")
_TYPED_NUMBER = re.compile(r"-?\d+\.\d+%?")
_IN_DIGITS = re.compile(r"(?<![\d./-])(\d\d?)([-./])(\d\d?)\2((?:19|20)?\d\d)(?!\d|[./]\d)")
_MONTHS_WITH_YEARS = (
    re.compile(r"\b(?P<year>(?:19|20)\d\d)-(?P<month>[01]\d)-[0-3]\d"),
    re.compile(
        rf"\b(?P<month>{MONTH_NAME})\.?[-\s](?:\d\d?\w{{0,2}},?\s|de\s)?(?P<year>(?:19|20)\d\d)\b",
        re.IGNORECASE,
    ),
)
_ANOTHER_YEAR = re.compile(r"\b(?:last|previous|prior|next) year|year ago|since\b", re.IGNORECASE)
_NEARBY_MONTHS = range(-2, 3)


class UnclearDate(ValueError):
    """The message says what is wrong with the date: "has no year"."""


class Conventions:
    """Each question costs a pass over the document, so none is asked until a value needs it."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def number(self, written: WrittenNumber, field: Field) -> Decimal:
        mark = self.decimal_mark if written.ambiguous and not field.whole else None
        return written.value(mark, whole=field.whole)

    def days(self, written: WrittenDate, field: Field) -> tuple[date, date]:
        """The first and last day, which are the same unless `written` is a range."""
        readings = {
            swapped: span
            for swapped in ((False, True) if written.first.mark or written.last.mark else (False,))
            if (span := self._span(written, swapped))
        }
        if not readings:
            raise UnclearDate("is not in the calendar as written")
        if written.is_range and "week" in field.name.lower():
            readings = {way: span for way, span in readings.items() if _is_a_week(*span)}
            if not readings:
                raise UnclearDate("is not one week")
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        orders = self._month_first
        if len(orders) == 1:
            return readings[next(iter(orders))]
        if not orders and written.last.mark == ".":
            return readings[False]  # Countries that write dates with dots put the day first.
        either = " or ".join(f"{last.day} {last:%B %Y}" for _, last in readings.values())
        raise UnclearDate(f"could mean {either}")

    @cached_property
    def decimal_mark(self) -> DecimalMark | None:
        return decimal_mark_of(self._written_values())

    def _written_values(self) -> Iterator[str]:
        # Not running text or, but for commas, first cells: 2.1 may be a section or a version.
        for line in self._document.lines:
            yield from (cell for cell in line.cells[:1] if "," in cell)
            for text in line.cells[1:] or line.text.split(": ")[1:]:
                if not (self._document.format in _WORKBOOKS and _TYPED_NUMBER.fullmatch(text)):
                    yield text

    def _span(self, written: WrittenDate, swapped: bool) -> tuple[date, date] | None:
        first, last = written.first, written.last
        if last.year:
            year = last.year
        elif first.year:
            year = first.year + (_month_day(last, swapped) < _month_day(first, swapped))
        else:
            year = self._year_near(_month_day(last, swapped)[0])
        crosses_new_year = _month_day(first, swapped)[0] > _month_day(last, swapped)[0]
        start = _date(first, first.year or year - crosses_new_year, swapped)
        end = _date(last, year, swapped)
        return (start, end) if start and end and start <= end else None

    def _year_near(self, month: int) -> int:
        """The one year that puts this month close to a month that the document dates in full."""
        years = {
            (dated + step) // 12
            for dated in self._dated_months
            for step in _NEARBY_MONTHS
            if (dated + step) % 12 + 1 == month
        }
        if len(years) != 1:
            raise UnclearDate("has no year")
        return years.pop()

    @cached_property
    def _dated_months(self) -> set[int]:
        """Counted from January of the year 0."""
        text = "\n".join(x.text for x in self._document.lines if not _ANOTHER_YEAR.search(x.text))
        months = {
            (int(match["year"]), MONTHS.get(name.lower()) or int(name if name.isdecimal() else 0))
            for pattern in _MONTHS_WITH_YEARS
            for match in pattern.finditer(text)
            for name in [match["month"]]
        }
        for one, mark, other, year in _IN_DIGITS.findall(text):
            if len(year) == 4 and (mark == "." or max(int(one), int(other)) > 12):
                months.add((int(year), int(one if int(other) > 12 else other)))
        return {year * 12 + month - 1 for year, month in months if 1 <= month <= 12}

    @cached_property
    def _month_first(self) -> set[bool]:
        """What the dates that can be read in only one way show."""
        return {
            int(other) > 12
            for line in self._document.lines
            for one, mark, other, year in _IN_DIGITS.findall(line.text)
            if 0 < min(int(one), int(other)) <= 12 < max(int(one), int(other)) <= 31
            and (mark == "/" or len(year) == 4)  # 3.14.10 is a version.
        }


def _is_a_week(first: date, last: date) -> bool:
    """From a working week to one that counts both Sundays."""
    return 4 <= (last - first).days <= 7


def _month_day(day: WrittenDay, swapped: bool) -> tuple[int, int]:
    return (day.day, day.month) if swapped and day.mark else (day.month, day.day)


def _date(day: WrittenDay, year: int, swapped: bool) -> date | None:
    with suppress(ValueError):
        found = date(year, *_month_day(day, swapped))
        if day.weekday in (None, found.isoweekday()):
            return found
    return None
