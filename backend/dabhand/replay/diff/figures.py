"""Which figure of one run answers to which of another, even in a report on another month."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from dabhand.replay.diff.periods import PERIOD, month_of, relative
from dabhand.replay.diff.schemas import FigureChange
from dabhand.replay.diff.shown import BLANK, Shown, meanings, shown_in
from dabhand.replay.diff.values import how
from dabhand.replay.recording import Recording

_AFTER_A_COMMA = re.compile(f", {PERIOD.pattern}")


@dataclass(frozen=True, eq=False)
class _Role:
    """What a figure is to its report, whichever month that is on."""

    shown: Shown
    meaning: str
    name: str
    row: str
    column: str


_Likeness = Callable[[_Role], Hashable]
"""Gives nothing for a figure of which it cannot tell."""
_IN_ONE_PERIOD: list[_Likeness] = [
    lambda one: one.shown.key,
    lambda one: (one.meaning, one.row, one.shown.figure.source, one.shown.figure.value),
    lambda one: one.shown.figure.source and (one.meaning, one.row, one.shown.figure.source),
    lambda one: (one.meaning, one.row, one.shown.figure.value),
]
_ACROSS_PERIODS: list[_Likeness] = [
    # As in a year to date, where January's row stays January's.
    lambda one: one.row != one.shown.row and (one.shown.row, one.column, one.shown.place)
]
"""Not by key: October's total may be in both, once as the month's own and once as the last."""
_BY_MEANING: list[_Likeness] = [
    lambda one: (one.meaning, one.row, one.column, one.shown.place),
    lambda one: (one.meaning, one.row, one.column),
]
_IF_ALONE: list[_Likeness] = [
    lambda one: one.meaning,
    lambda one: one.name,
    lambda one: one.column and (one.row, one.column),
]
"""These are weaker, and count only where no other figure of either run shares them."""


def compare_figures(a: Recording, b: Recording) -> tuple[list[FigureChange], int]:
    """Those that differ, in the order that they were shown, and how many do not."""
    ours, theirs = shown_in(a), shown_in(b)
    months = [month_of(one.name for one in shown) for shown in (ours, theirs)]
    is_alike = None in months or months[0] == months[1]
    first, second = (None, None) if is_alike else months
    paired = _paired(_roles(a, ours, first), _roles(b, theirs, second), is_alike)
    taken = set(paired.values())
    pairs: list[tuple[Shown | None, Shown | None]] = [(one, paired.get(one)) for one in ours]
    pairs += [(None, one) for one in theirs if one not in taken]
    changed = [(x, y) for x, y in pairs if not (x and y and x.figure.value == y.figure.value)]
    return [_change(*pair) for pair in changed], len(pairs) - len(changed)


def _roles(recording: Recording, shown: Sequence[Shown], month: int | None) -> list[_Role]:
    meaning = meanings(recording.figures, month)
    return [
        _Role(
            one,
            meaning[one.figure.id],
            *(relative(words, month) for words in (one.name, one.row, one.column)),
        )
        for one in sorted(shown, key=lambda one: one.order)
    ]


def _paired(ours: Sequence[_Role], theirs: Sequence[_Role], is_alike: bool) -> dict[Shown, Shown]:
    """By the closest likeness first. Several that are alike, such as weeks, pair off in order."""
    paired: dict[Shown, Shown] = {}
    for likeness in (*(_IN_ONE_PERIOD if is_alike else _ACROSS_PERIODS), *_BY_MEANING, *_IF_ALONE):
        taken, free = set(paired.values()), defaultdict[Hashable, deque[_Role]](deque)
        most = Counter(map(likeness, ours)) | Counter(map(likeness, theirs))
        for one in theirs:
            if one.shown not in taken and (like := likeness(one)):
                free[like].append(one)
        for one in ours:
            if one.shown in paired or not (alike := free[like := likeness(one)]):
                continue
            is_in_doubt = most[like] > 1 or len({one.row, alike[0].row} - {""}) > 1
            if not (likeness in _IF_ALONE and is_in_doubt):
                paired[one.shown] = alike.popleft().shown
    return paired


def _change(ours: Shown | None, theirs: Shown | None) -> FigureChange:
    a, b = ours and ours.figure, theirs and theirs.figure
    before, after = a and a.text, b and b.text
    if a and b and before == after:  # Rounding hides the change.
        before, after = a.value, b.value
    label = _label_of([one.label for one in (a, b) if one])
    return FigureChange(
        label=label, change=how(bool(a), bool(b)), before=before, after=after, a=a, b=b
    )


def _label_of(labels: Sequence[str]) -> str:
    """For a pair: "Tickets, October 2026" and "Tickets, November 2026" are "Tickets"."""
    labels = [one for one in labels if BLANK not in one] or labels[:1]
    if len(set(labels)) == 1:
        return labels[0]
    return " → ".join(dict.fromkeys(_AFTER_A_COMMA.sub("", one) for one in labels))
