"""The months that a request names, to fill in a form that the user then sees and can change."""

import calendar
import re
from datetime import date

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
} | {"sept": 9}

_ISO = re.compile(r"\b(20\d\d)-(0[1-9]|1[0-2])\b")
_NAMED = re.compile(rf"\b({'|'.join(_MONTHS)})\b(?!\s+(?:i|we|you)\b)\.?,?(?:\s+(20\d\d))?")
_LAST_FEW = re.compile(
    rf"\b(?:last|past|previous)\s+(?:([1-9]\d?|{'|'.join(_COUNTS)})\s+)?months?\b"
)
_QUARTER = re.compile(r"\bq([1-4])\b(?:\s+(20\d\d))?")


def months_in(request: str, today: date) -> list[str]:
    """One month, or the first and last of several, as YYYY-MM."""
    # A report makes its own comparison, so a month named for that is not part of the period.
    text = re.split(r"\b(?:compar\w+|versus|vs)\b(?<!^compare)", request.lower())[0]
    now = _index(today.year, today.month)
    months = [_index(int(year), int(month)) for year, month in _ISO.findall(text)]
    months = months or _named(text, now) or _relative(text, now)
    ends = sorted({min(months), max(months)}) if months else []
    return [f"{month // 12}-{month % 12 + 1:02}" for month in ends]


def _named(text: str, now: int) -> list[int]:
    """Months with no year are the latest of their names that make the shortest period."""
    names = _NAMED.findall(text)
    dated = [_index(int(year), _MONTHS[name]) for name, year in names if year]
    bare = [_MONTHS[name] for name, year in names if not year]
    ends = [month + ahead for month in dated for ahead in range(12)] or range(now, now - 12, -1)
    readings = [[*dated, *(_last(month, end) for month in bare)] for end in ends]
    return min(readings, key=lambda months: max(months) - min(months)) if names else []


def _relative(text: str, now: int) -> list[int]:
    if few := _LAST_FEW.search(text):
        return [now - (_COUNTS.get(few[1]) or int(few[1] or 1)), now - 1]
    if quarter := _QUARTER.search(text):
        month = 3 * int(quarter[1]) - 2
        first = _index(int(quarter[2]), month) if quarter[2] else _last(month, now)
        return [first, first + 2 if first > now else min(first + 2, now)]
    if "last quarter" in text:
        return [now - now % 3 - 3, now - now % 3 - 1]
    return [now] if "this month" in text else []


def _index(year: int, month: int) -> int:
    return year * 12 + month - 1


def _last(month: int, latest: int) -> int:
    return latest - (latest - month + 1) % 12
