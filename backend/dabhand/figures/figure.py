"""A row of the ledger."""

import hashlib
import json
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dabhand_kit import formulas
from dabhand_kit.formulas import Formula, Scalar

ValueType = Literal["number", "date", "text"]
Method = Literal["rule", "model"]


class Source(BaseModel):
    model_config = ConfigDict(frozen=True)

    file: str
    sha256: str
    locator: str
    quote: str
    method: Method
    made_by_code: bool
    """The file came from a sandbox, and not from a person."""


class Entry(BaseModel):
    """A figure that has no id yet."""

    model_config = ConfigDict(frozen=True, from_attributes=True)

    key: str
    """A hash of what it is. Unlike an id, it is the same in every conversation."""
    kind: Literal["extracted", "computed"]
    type: ValueType
    label: str
    value: str
    source: Source | None = None
    formula: Formula | None = None
    typed_by_model: list[str] = []
    """Constants that a model put in its formula, or in one that it builds on."""


class Figure(Entry):
    number: int

    @property
    def id(self) -> str:
        return f"f{self.number}"

    @property
    def scalar(self) -> Scalar:
        return formulas.scalar(self.type, self.value)

    def for_kit(self) -> dict[str, str]:
        return {"id": self.id, "type": self.type, "value": self.value}


def extracted(type: ValueType, label: str, value: str, source: Source) -> Entry:
    key = digest_of(
        [source.file, source.sha256, source.made_by_code, source.locator, label, type, value]
    )
    return Entry(key=key, kind="extracted", type=type, label=label, value=value, source=source)


def digest_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).hexdigest()
