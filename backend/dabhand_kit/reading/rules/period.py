"""The period that a document reports on, and whether a heading names it or an earlier one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from dabhand_kit.reading.calendar_names import MONTHS
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.rules.labels import LONGEST_LABEL, words
from dabhand_kit.reading.rules.rows import Row

_NUMBERED = re.compile(r"\b(?:week|wk|[ck]?w|woche|semaine|semana|settimana)[ .:|]*(\d\d?)\b", re.I)
_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|foglio|blad) ?\d*")
_OPENING_LINES = 4
_RECENT_WEEKS = range(1, 9)


@dataclass(frozen=True)
class Period:
    days: frozenset[date] = frozenset()
    """Its first or last day, or both."""
    number: int | None = None
    """The week's, if the document gives it. Calendars differ, so it is never worked out."""

    def is_named_in(self, heading: str) -> bool:
        return self.number is not None and _number_in(heading) == self.number

    def is_not(self, heading: str) -> bool:
        """Whether the heading is an earlier week's number, a day before it, or another month."""
        if number := _number_in(heading):
            if self.number:
                return number != self.number
            earlier = (x - timedelta(weeks=n) for x in self.days for n in _RECENT_WEEKS)
            own = {day.isocalendar().week for day in self.days}
            return number in {day.isocalendar().week for day in earlier} - own
        if not self.days:
            return False
        near = {max(self.days) + timedelta(step) for step in range(-6, 8)}
        if named := [x.last for x in dates_in(heading) if not x.last.mark]:
            return {(x.month, x.day) for x in named}.isdisjoint((x.month, x.day) for x in near)
        name, *rest = words(heading) or ("",)
        is_a_month = name in MONTHS and all(map(str.isdecimal, rest))
        return is_a_month and MONTHS[name] not in {day.month for day in near}


def numbered(rows: Sequence[Row]) -> int | None:
    """The week's number, if the title or a labelled line near it gives just one."""
    if rows and rows[0].line.heading and _UNNAMED_SHEET.fullmatch(" ".join(words(rows[0].title))):
        rows = rows[1:]
    labelled = (
        row
        for row in rows[1:_OPENING_LINES]
        if not row.is_title and len(row.filled) < 3 and _NUMBERED.match(row.line.text)
    )
    numbers = {_number_in(row.line.text) for row in (*rows[:1], *labelled)} - {None}
    return numbers.pop() if len(numbers) == 1 else None


def _number_in(text: str) -> int | None:
    text = text[:LONGEST_LABEL]
    days = [x for x in dates_in(text) if "W" not in text[x.start : x.end]]
    match = _NUMBERED.search(text)
    is_a_day = match and any(x.start <= match.start(1) < x.end for x in days)
    return int(match[1]) if match and not is_a_day else None
