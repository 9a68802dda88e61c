"""Columns that are headed by periods. This report's "March" is the next one's comparison."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dabhand_kit.names import key
from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.dates import MONTH_NAME, dates_in

_YEAR = re.compile(r"\b(?:FY ?)?(20\d\d)\b|(?<=[a-z])[ -]['’]?([23]\d)$", re.IGNORECASE)
_IN_A_YEAR = {
    12: re.compile(rf"\b({MONTH_NAME})", re.IGNORECASE),
    4: re.compile(r"\bQ([1-4])\b"),
    53: re.compile(r"\b(?:week|wk|[ck]?w) ?(\d\d?)\b", re.IGNORECASE),
}
_DAYS = 12 * 31


@dataclass(frozen=True)
class _Dated:
    rest: str
    """The heading's other words."""
    year: int = 0
    nth: int = 0
    cycle: int = 1
    """How many such periods a year has."""


def undated(heading: str) -> str:
    """As "Sales" for "Sales March 2026"."""
    return heading if (dated := _dated(heading)) is None else dated.rest


def latest_like(heading: str, headings: Sequence[str]) -> int | None:
    """The index of the latest of those that differ from it only in their period, if one is."""
    if not (own := _dated(heading)):
        return None
    alike = {
        at: one
        for at, one in enumerate(map(_dated, headings))
        if one and (key(one.rest), one.cycle) == (key(own.rest), own.cycle)
    }
    has_years = all(one.year for one in alike.values())

    def lateness(one: _Dated) -> tuple[int, int]:
        # With no years, January follows December: the latest has the longest wait after it.
        waits = ((other.nth - one.nth - 1) % own.cycle for other in alike.values())
        return (one.year, one.nth) if has_years else (0, min(waits))

    ranks = {at: lateness(one) for at, one in alike.items()}
    latest = [at for at, rank in ranks.items() if rank == max(ranks.values())]
    return latest[0] if len(latest) == 1 else None


def _dated(heading: str) -> _Dated | None:
    for one in dates_in(heading)[:1]:
        day, rest = one.last, heading[: one.start] + heading[one.end :]
        return _Dated(rest.strip(), day.year or 0, day.month * 31 + day.day, _DAYS)
    for cycle, pattern in _IN_A_YEAR.items():
        if found := pattern.search(heading):
            year = _YEAR.search(heading) if cycle != 53 else re.search(r"\b(20\d\d)\b", heading)
            rest = heading.replace(found[0], "").replace(year[0] if year else "", "")
            nth = MONTHS.get(found[1].lower()) or (int(found[1]) if found[1].isdigit() else 0)
            return _Dated(rest.strip(" -.,()"), _year(year), nth, cycle)
    if (year := _YEAR.search(heading)) and year[1]:
        return _Dated(heading.replace(year[0], "").strip(" -.,()"), _year(year))
    return None


def _year(found: re.Match[str] | None) -> int:
    return 2000 + int(found[0][-2:]) if found else 0
