"""The fields that the tests ask for, and what was found in a form that is easy to compare."""

import json
from pathlib import Path
from typing import Any

from dabhand_kit.reading.fields import Doubt, Field, Finding, Value
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.reading.rules.find import find
from dabhand_kit.reading.rules.records import find_records

ROOT = Path(__file__).parents[3]
SKILL = ROOT / "skills/customer-service-monthly-report"
DOUBT = "doubt"


def _field(entry: dict[str, Any]) -> Field:
    columns = tuple(map(_field, entry.get("columns", ())))
    given: dict[str, Any] = entry | {"labels": tuple(entry["labels"]), "columns": columns}
    return Field(**given)


WEEKLY = [_field(entry) for entry in json.loads((SKILL / "references/fields.json").read_text())]
INVOICE = [
    Field("invoice_number", "text"),
    Field("supplier", "text", labels=("vendor",)),
    Field("invoice_date", "date", labels=("date",)),
    Field("amount", "number", labels=("total", "amount due")),
]


def findings(
    content: bytes | str, fields: list[Field] = WEEKLY, name: str = "report"
) -> dict[str, Finding]:
    data = content.encode() if isinstance(content, str) else content
    document = read_document(data, name)
    result = find(document, fields)
    for finding in result.values():
        for value in _values(finding):
            lines = [line for line in document.lines if line.locator == value.locator]
            assert any(value.quote in line.text for line in lines)
    return result


def found(
    content: bytes | str, fields: list[Field] = WEEKLY, name: str = "report"
) -> dict[str, object]:
    return {key: _plainly(each) for key, each in findings(content, fields, name).items()}


def records(
    content: bytes | str, fields: list[Field] = WEEKLY, name: str = "report"
) -> dict[str, dict[str, object]]:
    """By each part's name."""
    data = content.encode() if isinstance(content, str) else content
    parts = find_records(read_document(data, name), fields)
    return {x.name: {key: _plainly(each) for key, each in x.findings.items()} for x in parts}


def _values(finding: Finding) -> list[Value]:
    if isinstance(finding, Doubt):
        return list(finding.candidates)
    if isinstance(finding, Value):
        return [finding]
    return [value for row in finding.rows for value in row.values()]


def _plainly(finding: Finding) -> object:
    if isinstance(finding, Doubt):
        return DOUBT
    if isinstance(finding, Value):
        return finding.value
    return [tuple(value.value for value in row.values()) for row in finding.rows]
