"""A row of the ledger."""

import hashlib
import json
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dabhand_kit import formulas
from dabhand_kit.formulas import Formula, Scalar

ValueType = Literal["number", "date", "text"]
Method = Literal["rule", "model", "person"]


class Source(BaseModel):
    model_config = ConfigDict(frozen=True)

    file: str
    sha256: str
    locator: str
    quote: str
    method: Method
    made_by_code: bool
    """The file came from a sandbox, and not from a person."""
    ocr: bool = False
    """The quote was recognised in a scan or a picture."""
    cell: int | None = None
    """Which of its row's cells holds the value, from 0."""


class Given(BaseModel):
    model_config = ConfigDict(frozen=True)

    by: Literal["message", "template", "review"]
    words: str
    """The words that hold it, or for a review a whole sentence that says what was decided."""
    file: str | None = None
    sha256: str | None = None


class Entry(BaseModel):
    """A figure that has no id yet."""

    model_config = ConfigDict(frozen=True, from_attributes=True)

    key: str
    """A hash of what it is. Unlike an id, it is the same in every conversation."""
    kind: Literal["extracted", "given", "computed"]
    type: ValueType
    label: str
    value: str
    source: Source | None = None
    given: Given | None = None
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


def given(type: ValueType, label: str, value: str, origin: Given) -> Entry:
    key = digest_of([origin.model_dump(), label, type, value])
    return Entry(key=key, kind="given", type=type, label=label, value=value, given=origin)


def digest_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).hexdigest()
