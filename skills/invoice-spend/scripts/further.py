"""The further columns that the list of invoices was customised to have."""

import json
import re
from dataclasses import dataclass
from typing import Any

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
    """One that is read anyway, such as "Discount", is not read twice."""
    read = {
        called.casefold(): field
        for field in usual_fields()
        for called in (field["name"].replace("_", " "), *field["labels"])
    }
    columns = []
    for heading, _, holds in (entry.partition(": ") for entry in SETTINGS["further"]):
        name = "_".join(re.findall(r"\w+", heading.casefold()))
        if field := read.get(heading.casefold()) or read.get(name.replace("_", " ")):
            columns.append(Further(heading, field["name"], field["type"]))
        else:
            columns.append(Further(heading, name or heading, _TYPES.get(holds, "text")))
    return columns
