"""What a file's name says of its month, for when the file itself cannot say."""

import calendar
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from months import Month

_NUMBERS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}
_NAME = rf"(?<![a-z])(?P<m>{'|'.join(_NUMBERS)})(?![a-z])"
_YEAR, _DAY = r"(?P<y>20\d\d)", r"(?P<d>[0-3]?\d)(?:st|nd|rd|th)?"
# Both orders of day and month are tried. A month's name counts only beside a day or a year,
# since Jan and May are people too.
_SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)")
    for spelling in (
        rf"{_YEAR} (?P<m>[01]\d)(?: (?P<d>[0-3]\d))?",
        rf"{_YEAR}(?P<m>[01]\d)(?P<d>[0-3]\d)",
        rf"{_DAY} (?P<m>[01]?\d) {_YEAR}",
        rf"(?P<m>[01]?\d) {_DAY} {_YEAR}",
        rf"(?<!week ){_DAY} ?{_NAME}(?: ?{_YEAR})?",
        rf"{_NAME} ?(?:{_DAY}(?: {_YEAR})?)",
        rf"{_NAME} ?{_YEAR}",
    )
]
_WHOLE_MONTH = re.compile(rf"(?:{_YEAR} )?(?:\d\d? )?{_NAME}")
_FIRST_DAY = re.compile(r"\b(?:w ?c|w ?b|commencing|starting|beginning|week of|from)\b")


def months_named(path: str, months: Sequence[Month]) -> set[Month]:
    """Every month that a date in the name could mean. With no year, those of `months` are tried.

    The file's folder is asked next, if its name is only a date.
    """
    folder, name = (re.sub(r"[-_., ]+", " ", part) for part in f"/{path.lower()}".split("/")[-2:])
    dates = [found for spelling in _SPELLINGS for found in spelling.finditer(name)]
    dates = dates or [*filter(None, (s.fullmatch(folder) for s in (*_SPELLINGS, _WHOLE_MONTH)))]
    return {month for found in dates for month in _months(found, months, name)}


def _months(found: re.Match[str], asked: Sequence[Month], name: str) -> Iterator[Month]:
    parts = found.groupdict()
    years = [int(parts["y"])] if parts["y"] else range(asked[0].year - 1, asked[-1].year + 1)
    for year in years:
        with suppress(ValueError):
            day = date(year, _NUMBERS.get(parts["m"]) or int(parts["m"]), int(parts.get("d") or 1))
            yield Month.of(day + timedelta(6) if _FIRST_DAY.search(name) else day)
