"""Holding what a model read against what the rules found, record by record."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.findings import Findings, Slip, gist, identity, values_in
from dabhand.figures.extraction.merging import as_one
from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.fields import Doubt, Field, Finding, Value
from dabhand_kit.reading.rules.records import Part

_Mark = tuple[str, object, int]
"""A field, its value or its place, and how much it says for two records being the same."""


@dataclass(frozen=True)
class Record:
    name: str
    findings: Findings
    by_model: Set[str] = frozenset()


def cross_check(
    fields: Sequence[Field], claimed: Sequence[Findings], parts: Sequence[Part]
) -> list[Record]:
    """Where the rules found a plain label and the model read otherwise, neither is believed."""
    if len(parts) > 1 and len(claimed) == 1:
        return _spot_checked(fields, claimed[0], parts)
    are_rules_sure = len(parts) > 1 or _is_whole(parts[0].findings, fields)
    if len(claimed) > 1 and not are_rules_sure:
        if len({identity(record, fields) for record in claimed}) == len(claimed):
            # To the rules, a field that each of several records has is in dispute.
            parts = [Part("", {f.name: v for f, v in values_in(parts[0].findings, fields)})]
        elif any(isinstance(one, Doubt) and one.disputed for one in parts[0].findings.values()):
            claimed = [as_one(claimed, fields)]

    pairs, asked = _paired(fields, claimed, parts), {field.name for field in fields}
    names = _names(fields, claimed, taken={part.name for part in parts})
    records = []
    for at, part in enumerate(parts):
        own, name = (claimed[pairs[at]], names[pairs[at]]) if at in pairs else ({}, "")
        records.append(Record(part.name or name, _compared(fields, own, part.findings), asked))
    for at, own in enumerate(claimed):
        if at not in pairs.values():
            findings = _unconfirmed(own) if are_rules_sure else _compared(fields, own, {})
            records.append(Record(names[at], findings, asked))
    return records


def _is_whole(record: Findings, fields: Sequence[Field]) -> bool:
    found = [record.get(field.name) for field in fields if field.required]
    return bool(found) and not any(isinstance(one, Doubt | None) for one in found)


def _spot_checked(fields: Sequence[Field], own: Findings, parts: Sequence[Part]) -> list[Record]:
    """The model took the document for one record. It can still speak against that one."""
    records = [Record(part.name, part.findings) for part in parts]
    for at in _paired(fields, [own], parts):
        labelled = parts[at].findings
        disputes = {
            field.name: dispute
            for field, value in values_in(own, fields)
            if (dispute := _dispute(field, value, labelled.get(field.name)))
        }
        records[at] = Record(parts[at].name, labelled | disputes)
    return records


def _paired(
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


def _names(fields: Sequence[Field], claimed: Sequence[Findings], taken: Set[str]) -> list[str]:
    """A record is called after the first place that is its own."""
    if len(claimed) == 1:
        return [""]
    places = [dict.fromkeys(v.locator for _, v in values_in(one, fields)) for one in claimed]
    uses = Counter([*taken, *(place for own in places for place in own)])
    return [
        next((place for place in own if uses[place] == 1), f"record {number}")
        for number, own in enumerate(places, 1)
    ]


def _unconfirmed(record: Findings) -> Findings:
    """It may be a row of totals, or last week's column."""
    reason = "was read as a record by the model, but not by its labels. Check whether it counts."
    return {
        name: Slip(reason, candidates=(found,)) if isinstance(found, Value) else found
        for name, found in record.items()
    }


def _compared(fields: Sequence[Field], by_model: Findings, by_rule: Findings) -> Findings:
    findings = dict(by_model)
    for field in fields:
        labelled, claimed = by_rule.get(field.name), by_model.get(field.name)
        if field.type == "number" and isinstance(labelled, Doubt) and labelled.disputed:
            findings[field.name] = labelled
        elif isinstance(claimed, Doubt):
            seen = labelled.candidates if isinstance(labelled, Doubt) else (labelled,)
            offered = [*claimed.candidates, *(one for one in seen if isinstance(one, Value))]
            findings[field.name] = replace(
                claimed,
                reason=f"{claimed.reason} {how_to_state(field)}",
                candidates=tuple({gist(field, one): one for one in offered}.values()),
            )
        # A date alone, which any email has, does not show that the model passed over a source.
        elif claimed or (field.required and (by_model or field.type == "number")):
            if dispute := _dispute(field, claimed, labelled):
                findings[field.name] = dispute
            elif isinstance(claimed, Value) and isinstance(labelled, Value):
                findings[field.name] = _best_placed(claimed, labelled)
    return findings


def _best_placed(claimed: Value, labelled: Value) -> Value:
    """The rules know the very cell, where a short quote may also stand somewhere else."""
    if claimed.value != labelled.value:
        return claimed
    return replace(claimed, cell=labelled.cell) if claimed.locator == labelled.locator else labelled


def _dispute(field: Field, claimed: Finding | None, labelled: Finding | None) -> Slip | None:
    if field.type == "text" or not isinstance(labelled, Value):
        return None
    read = (claimed,) if isinstance(claimed, Value) else ()
    if read and gist(field, read[0]) == gist(field, labelled):
        return None
    return Slip(
        f"labels {labelled.value} as {spoken(field)} ({labelled.locator}), but the model read "
        f"{read[0].value if read else 'nothing'}. Check which is right.",
        candidates=(labelled, *read),
    )
