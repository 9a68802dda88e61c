"""The year of a date that is written without one."""

import re
from collections.abc import Collection

from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.date_order import IN_DIGITS
from dabhand_kit.reading.dates import MONTH_NAME, dates_in
from dabhand_kit.reading.document import Document

_MONTHS_WITH_YEARS = (
    re.compile(r"\b(?P<year>(?:19|20)\d\d)-(?P<month>[01]\d)-[0-3]\d"),
    re.compile(
        rf"\b(?P<month>{MONTH_NAME})\.?[-\s](?:\d\d?\w{{0,2}},?\s|de\s)?(?P<year>(?:19|20)\d\d)\b",
        re.IGNORECASE,
    ),
)
_ANOTHER_YEAR = re.compile(r"\b(?:last|previous|prior|next) year|year ago|since\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
_YEAR_ALONE = re.compile(r"(?<![\w./–-])20\d\d(?![\w/–-]|[.,]\d)")
_LABELLED_YEAR = re.compile(r"(?:year|jahr|année|año|anno|ano|jaar)\W+20\d\d", re.IGNORECASE)
_NOT_THE_CALENDARS = re.compile(r"\b(?:fy|fiscal|financial|copyright|est|plan|budget)\b|©", re.I)
_NEARBY = 2
_TITLE_LINES = 3
_OPENING_LINES = 200


def dated_months(document: Document) -> set[int]:
    """Those that it gives with their year, counted from January of the year 0."""
    texts = (line.text for line in document.lines if _YEAR.search(line.text))
    text = "\n".join(x for x in texts if not _ANOTHER_YEAR.search(x))
    months = {
        (int(match["year"]), MONTHS.get(name.lower()) or int(name if name.isdecimal() else 0))
        for pattern in _MONTHS_WITH_YEARS
        for match in pattern.finditer(text)
        for name in [match["month"]]
    }
    for line in text.splitlines()[:_OPENING_LINES]:
        weeks = (x.last for x in dates_in(line[:2000]) if x.is_range and not x.last.mark)
        months |= {(day.year, day.month) for day in weeks if day.year}
    for one, mark, other, year in IN_DIGITS.findall(text):
        if len(year) == 4 and (mark == "." or max(int(one), int(other)) > 12):
            months.add((int(year), int(one if int(other) > 12 else other)))
    return {year * 12 + month - 1 for year, month in months if 1 <= month <= 12}


def months_near(month: int, dated: Collection[int]) -> set[int]:
    """Each time that a month of the year (1 to 12) falls close to a dated one."""
    nearby = {each + step for each in dated for step in range(-_NEARBY, _NEARBY + 1)}
    return {each for each in nearby if each % 12 + 1 == month}


def years_in_titles(document: Document) -> set[int]:
    """As in "Support tracker 2026" or "Year: 2026", but not in "Tickets: 2026"."""
    # Below the report's own date, a heading's year may be one that it is compared with.
    opening = document.lines[:_TITLE_LINES]
    last = next((at for at, line in enumerate(opening) if dates_in(line.text[:200])), len(opening))
    titles = (
        line.text
        for at, line in enumerate(document.lines[:_OPENING_LINES])
        if _LABELLED_YEAR.fullmatch(line.text)
        or (at < last and len(line.cells) < 2 and not re.search(r": \d", line.text))
    )
    return {
        int(year)
        for title in titles
        if not (_ANOTHER_YEAR.search(title) or _NOT_THE_CALENDARS.search(title) or dates_in(title))
        for year in _YEAR_ALONE.findall(title)
    }


def yearless_months(document: Document) -> set[int]:
    return {
        month
        for line in document.lines[:_OPENING_LINES]
        for written in dates_in(line.text[:2000])
        if not (written.first.year or written.last.year)
        for month in (written.last.month, written.last.day if written.last.mark else 0)
        if 1 <= month <= 12
    }
