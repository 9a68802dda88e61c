"""The months that figures name, and how far each is from that of their report."""

import calendar
import re
from collections.abc import Iterable

_MONTHS = [*calendar.month_abbr]
_NAME = "|".join(calendar.month_name[1:] + calendar.month_abbr[1:])
PERIOD = re.compile(
    r"\b(?:(?P<iso>\d{4})-(?P<number>\d\d)(?:-\d\d)?"
    rf"|(?:\d\d? )?(?P<name>{_NAME})(?: (?P<its_year>\d{{4}}))?"
    r"|(?:Q(?P<quarter>[1-4]) )?(?P<year>20\d\d))\b"
)


def month_of(labels: Iterable[str]) -> int | None:
    """The first that is named, best with its year, and counted from the year 0."""
    named = [period for label in labels for period in PERIOD.finditer(label)]
    in_full = [period for period in named if period["iso"] or period["its_year"]]
    return next((_month(period, 0) for period in in_full or named), None)


def relative(text: str, month: int | None) -> str:
    """In a report on November, "Tickets, October 2026" is "Tickets, <-1>"."""
    if month is None:
        return text

    def distance(period: re.Match[str]) -> str:
        if period["year"] and not period["quarter"]:
            return f"<{int(period['year']) - month // 12} years>"
        return f"<{_month(period, month) - month}>"

    return PERIOD.sub(distance, text)


def _month(period: re.Match[str], near: int) -> int:
    if period["name"]:
        number = _MONTHS.index(period["name"][:3]) - 1
    else:
        number = int(period["number"] or int(period["quarter"] or 1) * 3 - 2) - 1
    if year := period["iso"] or period["its_year"] or period["year"]:
        return int(year) * 12 + number
    return near + (number - near + 6) % 12 - 6
