"""The further columns that the list of invoices was customised to have."""

import json
from dataclasses import dataclass
from typing import Any

from dabhand_kit.names import key
from names import SETTINGS, SKILL

FIELDS = SKILL / "references/fields.json"
_TYPES = {"Amount": "number", "Date": "date"}


@dataclass(frozen=True)
class Further:
    heading: str
    field: str
    type: str

    def for_extract(self) -> dict[str, Any]:
        return {
            "name": self.field,
            "type": self.type,
            "description": f"The invoice's {self.heading}, only if it states one.",
            "labels": [self.heading],
            "required": False,
        }


def usual_fields() -> list[dict[str, Any]]:
    return list(json.loads(FIELDS.read_bytes()))


def further_columns() -> list[Further]:
    """One that is read anyway, such as "Discount", is not read twice. "VAT %" is not "VAT"."""
    read = {
        key(called): field
        for field in usual_fields()
        for called in (field["name"], *field["labels"])
    }
    columns = []
    for heading, _, holds in (entry.partition(": ") for entry in SETTINGS["further"]):
        if field := read.get(key(heading)):
            columns.append(Further(heading, field["name"], field["type"]))
        else:
            name = "_".join(heading.casefold().split())
            columns.append(Further(heading, name, _TYPES.get(holds, "text")))
    return columns
