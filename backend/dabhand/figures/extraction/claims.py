"""Checking what a subagent claims against the document."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.findings import Findings, Slip
from dabhand.wording import shortened
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.evidence import Undecided, Unsupported, check
from dabhand_kit.reading.fields import Doubt, Field, Finding, Records, Value

_IN_BOTH = "It is in `values` and in `records` too. Give it in one of them."


@dataclass(frozen=True)
class Fault:
    advice: str
    """For the model."""
    doubt: Doubt | None
    """For a person, unless the model mends it. None for a field that nobody asked for."""


@dataclass(frozen=True)
class Checked:
    """One record's claims, by field."""

    findings: dict[str, Finding] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)

    def after(self, earlier: "Checked") -> "Checked":
        return Checked(earlier.findings | self.findings, earlier.faults | self.faults)

    def settled(self) -> Findings:
        return {name: one.doubt for name, one in self.faults.items() if one.doubt} | self.findings


def check_claims(
    document: Document, fields: Sequence[Field], calls: Sequence[dict[str, Any]]
) -> list[Checked]:
    """A record for each of `records`. Some models make a call for each instead."""
    by_name, records = {field.name: field for field in fields}, []
    for at, claims in enumerate(calls):
        if claims in calls[:at]:
            continue
        shared = _checked(document, by_name, claims)
        own = [_checked(document, by_name, one) for one in _items(claims, "records")]
        for name, found in shared.findings.items():
            others = [one.findings[name] for one in own if name in one.findings]
            if others and isinstance(found, Value) and found not in others:
                for one in own:
                    one.findings.pop(name, None)
                    one.faults[name] = Fault(_IN_BOTH, _slip(by_name[name]))
        records += [_with_shared(one, shared, own) for one in own] or [shared]
    named = [name for one in records for name in (*one.findings, *one.faults)]
    # Others make a call for each field.
    is_one = len(calls) == len(records) > 1 and len(named) == len(set(named))
    return [reduce(Checked.after, records)] if is_one else records


def _with_shared(record: Checked, shared: Checked, all_records: Sequence[Checked]) -> Checked:
    """A field that any record has for itself is not shared: another's value must not fill a gap."""
    theirs = {name for one in all_records for name in (*one.findings, *one.faults)}
    findings = {name: one for name, one in shared.findings.items() if name not in theirs}
    faults = {name: one for name, one in shared.faults.items() if name not in theirs}
    return record.after(Checked(findings, faults))


def _checked(document: Document, fields: dict[str, Field], claims: dict[str, Any]) -> Checked:
    checked = Checked()
    # Some models leave out the wrapping round a record's values.
    values = claims.get("values", {name: claims[name] for name in fields if name in claims})
    for name, claim in values.items() if isinstance(values, dict) else ():
        if name not in fields:
            advice = f"There is no such field. There are: {', '.join(fields)}."
            checked.faults[name] = Fault(advice, None)
            continue
        try:
            if finding := _finding(document, fields[name], claim):
                checked.findings[name] = finding
        except Unsupported as error:
            doubt: Doubt = _slip(fields[name])
            if isinstance(error, Undecided) and fields[name].type != "list":
                doubt = error.doubt
            checked.faults[name] = Fault(str(error), doubt)
    for one in _items(claims, "doubts"):
        match one:
            case {"field": str(name), "reason": str(reason)} if name in fields:
                why = shortened(" ".join(reason.split()), 200).rstrip(".")
                checked.findings[name] = Doubt(f"is unclear about {spoken(fields[name])}: {why}.")
    return checked


def _items(claims: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = claims.get(key)
    return [one for one in items if isinstance(one, dict)] if isinstance(items, list) else []


def _slip(field: Field) -> Slip:
    return Slip(f"does not bear out what the model read for {spoken(field)}.")


def _finding(document: Document, field: Field, claim: object) -> Finding | None:
    match claim:
        case None | [] | {"value": None | ""}:
            return None
        case list() if field.type == "list":
            return Records(tuple(_record(document, field, record) for record in claim))
        case {"value": value} if field.type != "list":
            assert isinstance(claim, dict)
            return _value(document, field, value, claim)
    raise Unsupported("It is not in the form that the tool describes.")


def _record(document: Document, field: Field, claim: object) -> dict[str, Value]:
    if not isinstance(claim, dict) or not isinstance(cells := claim.get("values"), dict):
        raise Unsupported("Each record needs `values` and a `quote`.")
    record = {}
    for column in field.columns:
        if cells.get(column.name) not in (None, ""):
            record[column.name] = _value(document, column, cells[column.name], claim)
        elif column.required:
            raise Unsupported(f"A record has no {column.name}.")
    return record


def _value(document: Document, field: Field, value: object, claim: dict[str, Any]) -> Value:
    quote, line = claim.get("quote"), claim.get("line")
    if not isinstance(quote, str):
        raise Unsupported("It has no quote.")
    return check(document, field, str(value), quote, line if isinstance(line, int) else None)
