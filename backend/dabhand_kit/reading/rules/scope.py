"""Whose figures stand under a heading: this report's, or last week's, a target's and the like."""

import re
from enum import Enum, auto

from dabhand_kit.reading.numbers import CURRENCY_CODES
from dabhand_kit.reading.rules.labels import QUANTITY, words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PLANNED = _set(
    "target goal budget budgeted forecast expected projected projection outlook planned "
    "benchmark example"
)
_ELSEWHERE = _PLANNED | _set(
    "last previous prev prior preceding earlier ago next upcoming lw pw ly py history "
    "estimate estimated ytd mtd qtd cumulative rolling"
)
_LONGER_THAN_A_WEEK = _set("month monthly quarter quarterly year yearly annual")
_DERIVED = _set(
    "average median change difference diff variance var delta δ trend growth wow percent share "
    "rate vs versus plan limit threshold sla min max minimum maximum before"
)
_STATES = _set(
    "resolved solved closed completed cancelled reopened open pending outstanding overdue backlog"
)
_REMARKS = _set("note comment commentary remark status unit owner source description rag")
_COMPARING = _set("vs v versus against compared comparison")
_PRESENT = _set("this current tw actual latest now reporting")
_PLAIN = QUANTITY | _set(
    "value figure result amount data detail week weekly period report the of for "
    + CURRENCY_CODES.lower()
)
FOR_COMPARISON = re.compile(
    r"(?:(?:for|by way of) (?:comparison|reference|context)|zum vergleich|pour mémoire)\b", re.I
)


class Scope(Enum):
    THIS = auto()
    PLAIN = auto()
    """Says only that values follow: "Value", "Count", or nothing at all."""
    OTHER = auto()
    UNKNOWN = auto()


def scope_of(heading: str) -> Scope:
    """For the heading of a column or a row."""
    found = set(words(heading))
    if (
        found & (_ELSEWHERE | _LONGER_THAN_A_WEEK | _DERIVED | _STATES | _REMARKS)
        or "+/-" in heading
    ):
        return Scope.OTHER
    if found <= _PLAIN:
        return Scope.PLAIN
    # "This week (2–8 Nov)" is this week's, but "This week (email)" is only a part of it.
    found = set(words(re.sub(r"\([^()]*\d[^()]*\)", "", heading)))
    return Scope.THIS if found & _PRESENT and found <= _PRESENT | _PLAIN else Scope.UNKNOWN


def points_elsewhere(text: str) -> bool:
    return not _ELSEWHERE.isdisjoint(words(text))


def is_planned(text: str) -> bool:
    return not _PLANNED.isdisjoint(words(text))


def has_no_actuals(title: str) -> bool:
    """True of "Support forecast" and "Year to date", but not of "Actuals and targets"."""
    return is_not_actual(title) and (_PRESENT | {"and", "result"}).isdisjoint(words(title))


def is_not_actual(title: str) -> bool:
    """True of "Targets" and "Resolved", but not of "Previous weeks", which did happen."""
    found = words(title)
    subject = set(found[: next((at for at, x in enumerate(found) if x in _COMPARING), None)])
    telling = subject - _PLAIN - _PRESENT - {"per", "by", "trend"}
    return bool(subject & _PLANNED or (telling and telling <= _STATES | _DERIVED | {"cumulative"}))


def heads_days(title: str) -> bool:
    """Under "Daily figures", only a total of the days is the report's."""
    found = words(title)
    return "daily" in found and {"week", "weekly", "report"}.isdisjoint(found)


def heads_other_figures(title: str, *, weekly: bool) -> bool:
    """True of "Last week" and "Targets", but not of "Results against target"."""
    found = words(title)
    subject = set(found[: next((at for at, x in enumerate(found) if x in _COMPARING), None)])
    if {"this", "last", "week"} <= subject and "year" not in subject:
        return False
    longer = weekly and subject & _LONGER_THAN_A_WEEK and not subject & {"week", "weekly"}
    telling = subject - _PLAIN - _PRESENT - {"on", "per", "day", "daily"}
    another_measure = telling and telling <= _STATES | _DERIVED
    another_measure = another_measure and not ("&" in title and subject & QUANTITY)
    brings_in_another = not subject and title.endswith(":") and points_elsewhere(title)
    brings_in_another = brings_in_another or bool(FOR_COMPARISON.match(title))
    return bool(subject & _ELSEWHERE or longer or another_measure or brings_in_another)
