"""Holding what a model read against what the rules found, record by record."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.findings import Findings, Slip, gist, identity, values_in
from dabhand.figures.extraction.merging import as_one
from dabhand.figures.extraction.pairing import names_for, paired
from dabhand_kit.reading.advice import how_to_state
from dabhand_kit.reading.fields import Doubt, Field, Finding, Value
from dabhand_kit.reading.rules.records import Part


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

    pairs, asked = paired(fields, claimed, parts), {field.name for field in fields}
    names = names_for(fields, claimed, taken={part.name for part in parts})
    records = []
    for at, part in enumerate(parts):
        if at in pairs:
            findings = _compared(fields, claimed[pairs[at]], part.findings)
            records.append(Record(part.name or names[pairs[at]], findings, asked))
        else:
            records.append(_disputed(part, [(f, None) for f in fields if f.type == "number"]))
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
    pairs, read = paired(fields, [own], parts), list(values_in(own, fields))
    return [_disputed(part, read if at in pairs else []) for at, part in enumerate(parts)]


def _disputed(part: Part, read: Sequence[tuple[Field, Value | None]]) -> Record:
    """The rules' record, but for where the model read otherwise."""
    disputes = {f.name: _dispute(f, value, part.findings.get(f.name)) for f, value in read}
    return Record(part.name, part.findings | {name: one for name, one in disputes.items() if one})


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
