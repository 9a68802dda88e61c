"""Telling which of a model's records is which of the rules', and what to call the others."""

from collections import Counter
from collections.abc import Sequence, Set

from dabhand.figures.extraction.findings import Findings, gist, values_in
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.rules.records import Part

_Mark = tuple[str, object, int]
"""A field, its value or its place, and how much it says for two records being the same."""


def paired(
    fields: Sequence[Field], claimed: Sequence[Findings], parts: Sequence[Part]
) -> dict[int, int]:
    """For a part, the model's record that is most like it."""
    theirs = [_marks(part.findings, fields) for part in parts]
    ours = [_marks(record, fields) for record in claimed]
    in_all = set.intersection(*theirs) if len(parts) > 1 else set()
    likeness = sorted(
        (-sum(weight for *_, weight in (one & other) - in_all), part, record)
        for part, one in enumerate(theirs)
        for record, other in enumerate(ours)
    )
    pairs: dict[int, int] = {}
    for score, part, record in likeness:
        if (score or len(parts) == 1) and part not in pairs and record not in pairs.values():
            pairs[part] = record
    return pairs


def _marks(record: Findings, fields: Sequence[Field]) -> set[_Mark]:
    return {
        mark
        for field, value in values_in(record, fields)
        for mark in (
            (field.name, gist(field, value), 1 if field.type == "number" else 10),
            (field.name, value.locator, 2),
        )
    }


def names_for(fields: Sequence[Field], claimed: Sequence[Findings], taken: Set[str]) -> list[str]:
    """A record is called after the first place that is its own."""
    if len(claimed) == 1:
        return [""]
    places = [dict.fromkeys(v.locator for _, v in values_in(one, fields)) for one in claimed]
    uses = Counter([*taken, *(place for own in places for place in own)])
    return [
        next((place for place in own if uses[place] == 1), f"record {number}")
        for number, own in enumerate(places, 1)
    ]
