"""The form in which a subagent claims values."""

from collections.abc import Sequence
from typing import Any

from dabhand_kit.reading.fields import Field

Schema = dict[str, Any]

_EVIDENCE: Schema = {"quote": {"type": "string"}, "line": {"type": "integer"}}
_RECORDS = "Only for a document that holds several records. Each has the fields of `values`."


def claims_schema(fields: Sequence[Field]) -> Schema:
    doubt = _object(
        {
            "field": {"type": "string", "enum": [f.name for f in fields]},
            "reason": {"type": "string"},
        },
        ["field", "reason"],
    )
    doubts = {"type": "array", "items": doubt}
    described = _object({f.name: {"description": _describe(f), **_claim(f)} for f in fields}, [])
    bare = _object({f.name: _claim(f) for f in fields}, [])
    record = _object({"values": bare, "doubts": doubts}, ["values"])
    records = {"type": "array", "description": _RECORDS, "items": record}
    return _object({"values": described, "doubts": doubts, "records": records}, ["values"])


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
