"""Which figure of one run answers to which of another, even in a report on another month."""

import calendar
import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from dabhand.figures.handing.checked import Traced
from dabhand.replay.diff.schemas import ComparedFigure, FigureChange
from dabhand.replay.diff.values import how
from dabhand.replay.recording import Recording
from dabhand_kit.references import REFERENCE, render

_MONTH = "|".join(calendar.month_name[1:] + calendar.month_abbr[1:])
_PERIOD = re.compile(
    rf"\b(?:\d{{4}}-\d\d(?:-\d\d)?|(?:\d\d? )?(?:{_MONTH})(?: \d{{4}})?|(?:Q[1-4] )?20\d\d)\b"
)


@dataclass(frozen=True, eq=False)
class _Shown:
    key: str
    figure: ComparedFigure

    @property
    def role(self) -> str:
        """Its label, less any period: "Tickets, November 2026" is "Tickets"."""
        return " ".join(_PERIOD.sub("", self.figure.label).split()).strip(" ,:")


_Likeness = Callable[[_Shown], Hashable]
_IN_ONE_PERIOD: list[_Likeness] = [
    lambda one: one.key,
    lambda one: (one.figure.label, one.figure.source),
    lambda one: (one.figure.label, one.figure.value),
    lambda one: (one.figure.label, one.figure.place),
    lambda one: one.figure.label,
]
_ACROSS_PERIODS: list[_Likeness] = [lambda one: (one.role, one.figure.place), lambda one: one.role]
"""Not by key: October's total may be in both, once as the month's own and once as the last."""


def compare_figures(a: Recording, b: Recording) -> tuple[list[FigureChange], int]:
    """Those that differ, in the order that they were shown, and how many do not."""
    ours, theirs = _shown(a), _shown(b)
    is_alike = len({_period_of(ours), _period_of(theirs)} - {None}) < 2
    paired = _paired(ours, theirs, _IN_ONE_PERIOD if is_alike else _ACROSS_PERIODS)
    taken = set(paired.values())
    pairs: list[tuple[_Shown | None, _Shown | None]] = [(one, paired.get(one)) for one in ours]
    pairs += [(None, one) for one in theirs if one not in taken]
    changed = [(x, y) for x, y in pairs if not (x and y and x.figure.value == y.figure.value)]
    return [_change(*pair) for pair in changed], len(pairs) - len(changed)


def _shown(recording: Recording) -> list[_Shown]:
    """Those in its files and its answer. If it got to neither, those that its steps named."""
    handed = (one for file in recording.handed.values() for one in file.traced)
    places = [*map(Traced.model_validate, handed), *recording.in_answer]
    shown: dict[str, _Shown] = {}
    # A row of a table stays where it is from month to month. A sentence comes and goes.
    rows = {one.figure: one.place for one in reversed(places) if one.place.startswith("table")}
    for place in places or _named(recording):
        if (figure := recording.figures.get(place.figure)) and figure.id not in shown:
            compared = ComparedFigure(
                id=figure.id,
                label=figure.label or place.label,
                value=figure.value,
                text=place.text or render(figure.scalar),
                place=rows.get(figure.id, place.place),
                source=figure.source and figure.source.file,
            )
            shown[figure.id] = _Shown(figure.key, compared)
    return [*shown.values()]


def _named(recording: Recording) -> Iterator[Traced]:
    for call in recording.calls:
        for reference in REFERENCE.finditer(json.dumps(call.result)):
            yield Traced(figure=reference["id"], label="", text="", place="")


def _period_of(shown: Sequence[_Shown]) -> str | None:
    return next((found[0] for one in shown if (found := _PERIOD.search(one.figure.label))), None)


def _paired(
    ours: Sequence[_Shown], theirs: Sequence[_Shown], likenesses: Sequence[_Likeness]
) -> dict[_Shown, _Shown]:
    """By the closest likeness first. Several that are alike pair off in their order."""
    paired: dict[_Shown, _Shown] = {}
    for likeness in likenesses:
        taken, free = set(paired.values()), defaultdict[Hashable, deque[_Shown]](deque)
        for one in theirs:
            if one not in taken:
                free[likeness(one)].append(one)
        for one in ours:
            if one not in paired and (alike := free[likeness(one)]):
                paired[one] = alike.popleft()
    return paired


def _change(ours: _Shown | None, theirs: _Shown | None) -> FigureChange:
    a, b, either = ours and ours.figure, theirs and theirs.figure, ours or theirs
    assert either
    before, after = a and a.text, b and b.text
    if a and b and before == after:  # Rounding hides the change.
        before, after = a.value, b.value
    is_renamed = a and b and a.label != b.label
    label = (either.role if is_renamed else either.figure.label) or "A figure with no label"
    return FigureChange(
        label=label, change=how(bool(a), bool(b)), before=before, after=after, a=a, b=b
    )
