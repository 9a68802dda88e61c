"""Which weeks there should be, going by the last days of those that there are."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from itertools import pairwise

_WEEK = timedelta(7)
_NEAR = timedelta(4)  # A team may move the end of its week from Sunday to Friday.


def missing(
    endings: Sequence[date], first: date, last: date, others: Collection[date]
) -> list[date]:
    """From `first` to `last`. One of `others`, just outside those days, stands for a week too."""
    if not endings:
        return []
    expected = _every(-_WEEK, endings[0], first)[::-1]
    for ending, following in pairwise([*endings, last + _NEAR]):
        expected += _every(_WEEK, ending, following - _NEAR)
    return [day for day in expected if all(abs(day - other) >= _NEAR for other in others)]


def overlapping(endings: Sequence[date]) -> list[tuple[date, date]]:
    return [(one, other) for one, other in pairwise(endings) if other - one <= _NEAR]


def uneven(endings: Sequence[date]) -> list[tuple[date, date]]:
    """Neighbours that are a few days more or less than a week apart."""
    pairs = pairwise(endings)
    return [(one, other) for one, other in pairs if timedelta() < abs(other - one - _WEEK) < _NEAR]


def _every(step: timedelta, start: date, end: date) -> list[date]:
    return [start + step * count for count in range(1, (end - start) // step + 1)]
