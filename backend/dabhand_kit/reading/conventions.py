"""What the rest of a document says about a number or date that could be read in two ways."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property

from dabhand_kit.reading.advice import WRITE_DATE_OUT
from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.date_order import IN_DIGITS, orders_shown
from dabhand_kit.reading.dates import MONTH_NAME, WrittenDate, WrittenDay
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.named_days import named_days
from dabhand_kit.reading.numbers import DecimalMark, WrittenNumber, decimal_mark_of

_WORKBOOKS = ("xlsx", "xlsb", "xls", "ods")
_TYPED_NUMBER = re.compile(r"-?\d+\.\d+%?")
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

    def __init__(self, problem: str, advice: str = WRITE_DATE_OUT) -> None:
        super().__init__(problem)
        self.advice = advice


class Conventions:
    """Each question costs a pass over the document, so none is asked until a value needs it."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def number(self, written: WrittenNumber, field: Field) -> Decimal:
        mark = self.decimal_mark if written.ambiguous and not field.whole else None
        return written.value(
            mark,
            whole=field.whole or (field.thousands and written.ambiguous and not written.percent),
        )

    def days(self, written: WrittenDate, field: Field) -> tuple[date, date]:
        """The first and last day, which are the same unless `written` is a range."""
        readings = {
            swapped: span
            for swapped in ((False, True) if written.first.mark or written.last.mark else (False,))
            if (span := self._span(written, swapped))
        }
        if not readings:
            raise UnclearDate("is not in the calendar as written", "Check the date and correct it.")
        if written.is_range and "week" in field.name.lower():
            readings = {way: span for way, span in readings.items() if _is_a_week(*span)}
            if not readings:
                raise UnclearDate(
                    "is not one week", "Correct the dates, or make one report for each week."
                )
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        orders = self._month_first or self._order_from_outside(written, readings)
        if len(orders) == 1:
            return readings[next(iter(orders))]
        if not orders and written.last.mark == ".":
            return readings[False]  # Countries that write dates with dots put the day first.
        either = " or ".join(f"{last.day} {last:%B %Y}" for _, last in readings.values())
        raise UnclearDate(f"could mean {either}")

    def _order_from_outside(
        self, written: WrittenDate, readings: dict[bool, tuple[date, date]]
    ) -> set[bool]:
        """What the file's name says, or else the other documents that write dates alike."""
        mark = written.last.mark or written.first.mark
        named = {way for way, span in readings.items() if self._named_days.intersection(span)}
        return named or {x.month_first for x in self._document.usual_orders if x.mark == mark}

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
            year = self._missing_year(_month_day(first, swapped), _month_day(last, swapped))
        crosses_new_year = _month_day(first, swapped)[0] > _month_day(last, swapped)[0]
        start = _date(first, first.year or year - crosses_new_year, swapped)
        end = _date(last, year, swapped)
        return (start, end) if start and end and start <= end else None

    def _missing_year(self, first: tuple[int, int], last: tuple[int, int]) -> int:
        """The one year that puts the last day close to a month that the document dates in full.

        Failing any, the year in which the file's name gives either day.
        """
        years = {
            (dated + step) // 12
            for dated in self._dated_months
            for step in _NEARBY_MONTHS
            if (dated + step) % 12 + 1 == last[0]
        } or {
            day.year + (last < (day.month, day.day))
            for day in self._named_days
            if (day.month, day.day) in (first, last)
        }
        if len(years) != 1:
            raise UnclearDate("has no year", "Add the year to the date.")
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
        for one, mark, other, year in IN_DIGITS.findall(text):
            if len(year) == 4 and (mark == "." or max(int(one), int(other)) > 12):
                months.add((int(year), int(one if int(other) > 12 else other)))
        return {year * 12 + month - 1 for year, month in months if 1 <= month <= 12}

    @cached_property
    def _month_first(self) -> set[bool]:
        """What the dates that can be read in only one way show."""
        return {order.month_first for order in orders_shown(self._document)}

    @cached_property
    def _named_days(self) -> set[date]:
        return named_days(self._document.name)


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
