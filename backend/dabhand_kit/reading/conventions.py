"""What the rest of a document says about a number or date that could be read in two ways."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property

from dabhand_kit.reading.advice import WRITE_DATE_OUT
from dabhand_kit.reading.date_order import orders_shown
from dabhand_kit.reading.dates import WrittenDate, WrittenDay
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.habits import mark_shown
from dabhand_kit.reading.named_days import clear_days, named_days
from dabhand_kit.reading.numbers import DecimalMark, WrittenNumber
from dabhand_kit.reading.years import dated_months, months_near, years_in_titles

Span = tuple[date, date]
"""A first and a last day, which are the same but in a range."""

_WRITTEN_ON = re.compile(r"(?:report )?(?:date|issued|sent|prepared|submitted)\b", re.IGNORECASE)
_SOON_AFTER = range(15)


class UnclearDate(ValueError):
    """The message says what is wrong with the date: "has no year"."""

    def __init__(
        self, problem: str, advice: str = WRITE_DATE_OUT, spans: Iterable[Span] = ()
    ) -> None:
        super().__init__(problem)
        self.advice = advice
        self._spans = list(spans)

    def readings(self, field: Field) -> list[str]:
        return [span[field.of_range != "first"].isoformat() for span in self._spans]


class Conventions:
    """Each question costs a pass over the document, so none is asked until a value needs it."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def number(self, written: WrittenNumber, field: Field) -> Decimal:
        mark = self._mark_for(written) if written.ambiguous and not field.whole else None
        is_grouped = field.thousands and written.ambiguous and not written.percent
        return written.value(mark, whole=field.whole or is_grouped)

    def days(self, written: WrittenDate, field: Field) -> Span:
        ways = (False, True) if written.first.mark or written.last.mark else (False,)
        years = {way: self._years(written, way) for way in ways}
        spans = {way: _spans(written, way, years[way] or _recent_years()) for way in ways}
        spans = {way: each for way, each in spans.items() if each}
        if not spans:
            raise UnclearDate("is not in the calendar as written", "Check the date and correct it.")
        if written.is_range and "week" in field.name.lower():
            spans = {way: each for way, each in spans.items() if _is_a_week(*each[0])}
            if not spans:
                raise UnclearDate(
                    "is not one week", "Correct the dates, or make one report for each week."
                )
        if len(spans) > 1 and spans[False] != spans[True]:
            orders = self._orders(written, spans, field)
            spans = {way: spans[way] for way in orders} if len(orders) == 1 else spans
        readings = list(dict.fromkeys(span for each in spans.values() for span in each))
        if any(not years[way] or len(each) > 1 for way, each in spans.items()):
            raise UnclearDate("has no year", "Add the year to the date.", readings)
        if len(readings) > 1:
            either = " or ".join(f"{last.day} {last:%B %Y}" for _, last in readings)
            raise UnclearDate(f"could mean {either}", spans=readings)
        return readings[0]

    def _mark_for(self, written: WrittenNumber) -> DecimalMark | None:
        usual = self.document.usual_mark
        # A folder's invoices come from many countries, and money seldom has three decimals.
        is_unlikely = usual and written.money and usual in written.text
        return self._own_mark or (None if is_unlikely else usual)

    def _orders(
        self, written: WrittenDate, ways: dict[bool, list[Span]], field: Field
    ) -> set[bool]:
        """Whether the month is first: by the document, its name, and then its neighbours."""
        mark = written.last.mark or written.first.mark
        ends = [(way, span) for way, each in ways.items() for span in each]
        written_on = self._written_on if field.of_range else ()
        return (
            self._month_first
            or {way for way, span in ends if self._named_days.intersection(span)}
            or {way for way, x in ends for day in written_on if (day - x[1]).days in _SOON_AFTER}
            or {order.month_first for order in self.document.usual_orders if order.mark == mark}
            or ({False} if mark == "." else set())  # Those who write dots put the day first.
        )

    def _years(self, written: WrittenDate, swapped: bool) -> set[int]:
        """Of the last day: as written, or by the document, its name, and then its neighbours."""
        first, last = _month_day(written.first, swapped), _month_day(written.last, swapped)
        if written.last.year:
            return {written.last.year}
        if written.first.year:
            return {written.first.year + (last < first)}
        named = ((day.year, (day.month, day.day)) for day in self._named_days)
        return (
            {month // 12 for month in months_near(last[0], self._dated_months)}
            or {year + (last < day) for year, day in named if day in (first, last)}
            # Around the new year, a title's year may be the one before or after.
            or (self._title_years if (1, 7) < last < (12, 21) else set())
            or {month // 12 for month in self.document.usual_months if month % 12 + 1 == last[0]}
        )

    @cached_property
    def _own_mark(self) -> DecimalMark | None:
        return mark_shown(self.document)

    @cached_property
    def _dated_months(self) -> set[int]:
        return dated_months(self.document)

    @cached_property
    def _title_years(self) -> set[int]:
        return years_in_titles(self.document)

    @cached_property
    def _month_first(self) -> set[bool]:
        return {order.month_first for order in orders_shown(self.document)}

    @cached_property
    def _named_days(self) -> set[date]:
        return named_days(self.document.name)

    @cached_property
    def _written_on(self) -> set[date]:
        """A report is written soon after its period ends."""
        lines = (line.text for line in self.document.lines if _WRITTEN_ON.match(line.text))
        return {day for text in lines for day in clear_days(text[:80])}


def _recent_years() -> set[int]:
    """Only to offer a person, never to take."""
    return {date.today().year, date.today().year - 1}


def _spans(written: WrittenDate, swapped: bool, years: set[int]) -> list[Span]:
    first, last = written.first, written.last
    crosses_new_year = _month_day(first, swapped)[0] > _month_day(last, swapped)[0]
    ends = (
        (_date(first, first.year or year - crosses_new_year, swapped), _date(last, year, swapped))
        for year in sorted(years, reverse=True)
    )
    return [(start, end) for start, end in ends if start and end and start <= end]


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
