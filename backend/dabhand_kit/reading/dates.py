"""Finding days and ranges of days in text. What a spelling leaves open is left open here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from dabhand_kit.reading.calendar_names import ALSO_WORDS, MONTHS, WEEKDAYS

MONTH_NAME = (
    rf"(?=[^\W\d]{{3}})(?:{'|'.join(name for name in MONTHS if name not in ALSO_WORDS)}"
    rf"|(?:{'|'.join(sorted(ALSO_WORDS))})(?=\.?\s(?:de\s)?20\d\d|[-/]\d\d))(?![^\W\d])"
)
_WEEKDAY = rf"(?:(?P<weekday>{'|'.join(WEEKDAYS)})\.?,?\s(?:the\s|de[nmr]\s)?)?"
_DAY = r"(?P<day>[0-3]?\d)(?!\d)(?:st|nd|rd|th|er|º|°)?"
_MONTH = rf"(?P<month>{MONTH_NAME})"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d|[.,]\d)"
_ANY_YEAR = r"(?P<year>(?:19|20)\d\d|\d\d)(?!\d|[.,/:]\d)"
# Two digits are a year only after an apostrophe, or where nothing else follows.
_LOOSE_YEAR = r"(?P<year>(?:19|20)\d\d|(?<=['’])\d\d|(?<= )[23]\d$)(?!\d|[.,]\d)"
_THEN_YEAR = rf"(?:\.?,?\s?(?:del?\s|['’])?{_LOOSE_YEAR})?"
_EITHER_WAY = r"(?P<day>[0-3]?\d)(?P<mark>[-./])(?P<month>[0-3]?\d)"
_START = r"(?:(?<![^\W_])(?<!\d[.,/:])|(?<=\d{4}-\d\d-\d\d/))"
_TO = (
    r"\s?(?:--|[-‐‑–—−→]|to|until|till?|through|thru|and|au|bis(?:\szum)?|al?|até|hasta(?:\sel)?"
    r"|tot(?:\sen\smet)?|t/m|do)\s?"
)
# With no year, 08/11 could be a score or a fraction, so it must stand where a date does.
_BEFORE_A_BARE_DAY = r"(?:^|(?<=\d[-–])|(?<=\d\.[-–])|(?<=[\d.] [-–] )|(?<=\d to )|(?<=w/[ec] ))"


def _patterns(*spellings: str) -> list[re.Pattern[str]]:
    return [re.compile(spelling, re.IGNORECASE) for spelling in spellings]


_DAYS = _patterns(
    *(
        _START + _WEEKDAY + spelling
        for spelling in (
            rf"(?P<year>(?:19|20)\d\d)[-‑./](?P<month>[01]?\d|{MONTH_NAME})[-‑./]{_DAY}",
            r"^(?P<year>20\d\d)(?P<month>0[1-9]|1[012])(?P<day>[0-3]\d)$",
            rf"{_EITHER_WAY}(?P=mark){_ANY_YEAR}",
            rf"{_DAY}\.\s(?P<month>[01]?\d)\.\s{_YEAR}",
            rf"{_DAY}[-/]{_MONTH}\.?[-/]{_ANY_YEAR}",
            rf"{_YEAR}\.\s{_MONTH}\s{_DAY}\.",
            rf"{_BEFORE_A_BARE_DAY}(?=\d\d?/\d\d|\d\d/\d|\d\d?\.\d\d?\.){_EITHER_WAY}\.?(?![\w/])",
            rf"{_DAY}\.?[-\s]?(?:of\s|de\s)?{_MONTH}{_THEN_YEAR}",
            rf"{_MONTH}\.?[-\s]?{_DAY}(?![.,:]\d{{1,3}}\b){_THEN_YEAR}",
        )
    )
)
# The short ends of ranges, which borrow from the other end: "2–8 November", "November 2–8, 2026".
_SHORT_FIRST = _patterns(
    rf"{_START}{_WEEKDAY}{_EITHER_WAY}\.?{_TO}$", rf"{_START}{_WEEKDAY}{_DAY}\.?{_TO}$"
)
_SHORT_LAST = re.compile(rf"{_TO}{_WEEKDAY}{_DAY}(?![.,:]\d{{1,3}}\b){_THEN_YEAR}", re.IGNORECASE)
_JOINT = re.compile(rf"/|\.?(?:\s\(\w+\))?{_TO}", re.IGNORECASE)
# A bare "week 45" is not here: American and fiscal calendars number their weeks otherwise.
_ISO_WEEKS = _patterns(
    rf"{_START}(?P<year>20\d\d)[-\s/]?[CK]?W(?P<week>\d\d?)(?:-(?P<day>[1-7]))?(?![-\d])",
    rf"{_START}(?:W|(?:[CK]W|ISO\sweek|(?:kalender)?woche|semaine|settimana|vecka|u[gk]e)\s?)"
    rf"(?P<week>\d\d?)(?:\s?[-/]\s?|,?\s|\s(?:of|de|del)\s){_YEAR}",
)
_LONGEST_SHORT_END = 40


@dataclass(frozen=True)
class WrittenDay:
    day: int
    month: int
    year: int | None = None
    weekday: int | None = None
    mark: str = ""
    """What parts two numbers that could be day and month either way round, as in 08/11."""


@dataclass(frozen=True)
class WrittenDate:
    """One day, or a range if its ends differ."""

    start: int
    end: int
    first: WrittenDay
    last: WrittenDay

    @property
    def is_range(self) -> bool:
        return self.first != self.last


def dates_in(text: str) -> list[WrittenDate]:
    found: list[WrittenDate] = []
    if not re.search(r"\d", text):
        return found
    for written in _without_overlaps([*_days(text), *_iso_weeks(text)]):
        before = found[-1] if found else None
        if before and not before.is_range and _JOINT.fullmatch(text, before.end, written.start):
            found[-1] = replace(before, end=written.end, last=written.last)
        else:
            found.append(written)
    return _without_overlaps([_with_short_end(text, written) for written in found])


def _days(text: str) -> Iterator[WrittenDate]:
    for pattern in _DAYS:
        for match in pattern.finditer(text):
            day = _day(match)
            yield WrittenDate(*match.span(), day, day)


def _iso_weeks(text: str) -> Iterator[WrittenDate]:
    for pattern in _ISO_WEEKS:
        for match in pattern.finditer(text):
            year, week, day = (int(match.groupdict().get(x) or 0) for x in ("year", "week", "day"))
            try:
                ends = [date.fromisocalendar(year, week, day or weekday) for weekday in (1, 7)]
            except ValueError:
                continue
            first, last = (WrittenDay(end.day, end.month, end.year) for end in ends)
            yield WrittenDate(*match.span(), first, last)


def _without_overlaps(dates: list[WrittenDate]) -> list[WrittenDate]:
    kept: list[WrittenDate] = []
    for written in sorted(dates, key=lambda each: (each.start, -each.end)):
        if not kept or written.start >= kept[-1].end:
            kept.append(written)
        elif written.first.year and not kept[-1].last.year:
            kept[-1] = written  # In "week 12 November 8, 2026", the date is not 12 November.
    return kept


def _with_short_end(text: str, written: WrittenDate) -> WrittenDate:
    if written.is_range:
        return written
    reach = max(0, written.start - _LONGEST_SHORT_END)
    for pattern in _SHORT_FIRST:
        match = pattern.search(text, reach, written.start)
        if match and not text[reach : match.start()].lower().endswith(("week ", "wk ", "kw ")):
            first = _day(match, written.last)
            if first.day <= 31 and (first.mark or first.day < written.last.day):
                return replace(written, start=match.start(), first=first)
    match = None if written.first.year else _SHORT_LAST.match(text, written.end)
    if match and written.first.day < int(match["day"]) <= 31:
        return replace(written, end=match.end(), last=_day(match, written.first))
    return written


def _day(match: re.Match[str], other_end: WrittenDay | None = None) -> WrittenDay:
    parts = {name: part.lower() for name, part in match.groupdict("").items()}
    month, year = parts.get("month", ""), parts.get("year", "")
    borrowed = other_end.month if other_end and not month else 0
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year
    return WrittenDay(
        day=int(parts["day"]),
        month=int(month) if month.isdecimal() else MONTHS.get(month, borrowed),
        year=int(year) if year else None,
        weekday=WEEKDAYS.get(parts["weekday"]),
        mark=parts.get("mark", ""),
    )
