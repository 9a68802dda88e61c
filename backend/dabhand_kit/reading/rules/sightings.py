"""Each place where a field is seen, and the one finding that they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from dabhand_kit.reading.advice import KEEP_ONE
from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.values import excerpt

_MOST_CANDIDATES = 8


class Weight(IntEnum):
    """Only the weightiest sightings count, and those must agree."""

    ASIDE = 1
    """Something that gives way to any value: a breakdown, a trend, a remark."""
    IMPLIED = 2
    STATED = 3


@dataclass(frozen=True)
class Sighting:
    outcome: Value | Doubt
    weight: Weight = Weight.STATED
    written: str = ""
    """The value as the document spells it, for messages."""
    label: str = ""
    row: Row | None = None

    @property
    def candidates(self) -> Sequence[Value]:
        return [self.outcome] if isinstance(self.outcome, Value) else self.outcome.candidates


def aside(reason: str, candidates: Iterable[Value] = (), *, labelled: bool = True) -> Sighting:
    return Sighting(Doubt(reason, labelled, candidates=distinct(candidates)), Weight.ASIDE)


def settle(sightings: Sequence[Sighting], spoken: str) -> Value | Doubt:
    top = max(each.weight for each in sightings)
    weightiest = [each for each in sightings if each.weight == top]
    candidates = distinct(value for each in weightiest for value in each.candidates)
    if doubts := [each.outcome for each in weightiest if isinstance(each.outcome, Doubt)]:
        return replace(max(doubts, key=lambda doubt: doubt.labelled), candidates=candidates)
    if len(candidates) == 1:
        return candidates[0]
    written = [next(x.written for x in weightiest if x.outcome is value) for value in candidates]
    return Doubt(f"{several(spoken, written)} {KEEP_ONE}", disputed=True, candidates=candidates)


def distinct(values: Iterable[Value]) -> tuple[Value, ...]:
    """The first of each, and no more than a person would look through."""
    firsts: dict[str, Value] = {}
    for value in values:
        firsts.setdefault(value.value.casefold(), value)
        if len(firsts) == _MOST_CANDIDATES:
            break
    return tuple(firsts.values())


def several(spoken: str, written: Sequence[str]) -> str:
    shown = [excerpt(each) or "a blank" for each in written[:3]]
    if len(written) == 2:
        return f"gives two values for {spoken} ({shown[0]} and {shown[1]})."
    more = " and more" if len(written) > 3 else ""
    return f"gives several values for {spoken} ({'; '.join(shown)}{more})."
