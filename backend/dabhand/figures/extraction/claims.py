"""The form in which a subagent claims values, and the checking of its claims."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from dabhand.figures.extraction.fields import spoken
from dabhand.wording import shortened
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.evidence import Unsupported, check
from dabhand_kit.reading.fields import Doubt, Field, Finding, Records, Value

Schema = dict[str, Any]

_EVIDENCE: Schema = {"quote": {"type": "string"}, "line": {"type": "integer"}}


@dataclass(frozen=True)
class Checked:
    findings: dict[str, Finding] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    """By field: why its claim was not accepted."""


def claims_schema(fields: Sequence[Field]) -> Schema:
    values = _object({f.name: {"description": _describe(f), **_claim(f)} for f in fields}, [])
    doubt = _object(
        {
            "field": {"type": "string", "enum": [f.name for f in fields]},
            "reason": {"type": "string"},
        },
        ["field", "reason"],
    )
    return _object({"values": values, "doubts": {"type": "array", "items": doubt}}, ["values"])


def check_claims(document: Document, fields: Sequence[Field], claims: dict[str, Any]) -> Checked:
    checked, by_name = Checked(), {field.name: field for field in fields}
    for name, claim in claims["values"].items():
        try:
            if name not in by_name:
                raise Unsupported(f"There is no such field. There are: {', '.join(by_name)}.")
            if finding := _finding(document, by_name[name], claim):
                checked.findings[name] = finding
        except Unsupported as error:
            checked.faults[name] = str(error)
    for doubt in claims["doubts"] if isinstance(claims.get("doubts"), list) else []:
        match doubt:
            case {"field": str(name), "reason": str(reason)} if name in by_name:
                why = shortened(" ".join(reason.split()), 200).rstrip(".")
                checked.findings[name] = Doubt(f"is unclear about {spoken(by_name[name])}: {why}.")
    return checked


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


def _claim(field: Field) -> Schema:
    if field.type != "list":
        return _object({"value": {"type": "string"}, **_EVIDENCE}, ["value", "quote"])
    cells = _object(
        {c.name: {"type": "string", "description": _describe(c)} for c in field.columns},
        [column.name for column in field.columns if column.required],
    )
    return {"type": "array", "items": _object({"values": cells, **_EVIDENCE}, ["values", "quote"])}


def _describe(field: Field) -> str:
    kind = "A whole number." if field.whole else f"A {field.type}."
    called = f"It may be called: {', '.join(field.labels)}." if field.labels else ""
    day = f"Of a range, take the {field.of_range} day." if field.of_range else ""
    return " ".join(filter(None, [kind, field.description, day, called]))


def _object(properties: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required}
