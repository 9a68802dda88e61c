"""Each place where a field is seen, and the one finding that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from dabhand_kit.reading.advice import KEEP_ONE
from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.values import excerpt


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


def aside(reason: str, *, labelled: bool = True) -> Sighting:
    return Sighting(Doubt(reason, labelled), Weight.ASIDE)


def settle(sightings: Sequence[Sighting], spoken: str) -> Value | Doubt:
    top = max(each.weight for each in sightings)
    values: dict[str, tuple[Value, str]] = {}
    doubts = []
    for each in sightings:
        if each.weight == top and isinstance(each.outcome, Doubt):
            doubts.append(each.outcome)
        elif each.weight == top and isinstance(each.outcome, Value):
            values.setdefault(each.outcome.value.casefold(), (each.outcome, each.written))
    if doubts:
        return max(doubts, key=lambda doubt: doubt.labelled)
    if len(values) > 1:
        return Doubt(
            f"{several(spoken, [written for _, written in values.values()])} {KEEP_ONE}",
            disputed=True,
        )
    return next(iter(values.values()))[0]


def several(spoken: str, written: Sequence[str]) -> str:
    shown = [excerpt(each) or "a blank" for each in written[:3]]
    if len(written) == 2:
        return f"gives two values for {spoken} ({shown[0]} and {shown[1]})."
    more = " and more" if len(written) > 3 else ""
    return f"gives several values for {spoken} ({'; '.join(shown)}{more})."
