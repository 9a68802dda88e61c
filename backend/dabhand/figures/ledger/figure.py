"""A row of the ledger."""

import hashlib
import json
from collections.abc import Mapping, Set
from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dabhand.storage.blobs import Blob
from dabhand.wording import shortened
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
    was_untraced: bool = False
    """The file is a report that Dabhand made, in which this number could not be traced."""


class Given(BaseModel):
    model_config = ConfigDict(frozen=True)

    by: Literal["message", "template", "review"]
    words: str
    """The words that hold it, or for a review a whole sentence that says what was decided."""
    file: str | None = None
    sha256: str | None = None


class Rows(BaseModel):
    """What the ledger keeps of a source table."""

    model_config = ConfigDict(frozen=True)

    contents: Blob
    reading: str
    """A hash of the file and of how it was read, so that it is read only once."""
    earlier: dict[str, list[int]] = {}
    """In a report that Dabhand made: by "row index, heading", which operands a cell stands for."""
    untraced: list[str] = []
    """In such a report: the headings over numbers that could not be traced."""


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
    """Beside a source: the figures that were written there, in a report that Dabhand made."""
    table: Rows | None = None
    note: str = ""
    """What it leaves out."""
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

    @property
    def operands(self) -> list[str]:
        leaves = formulas.leaves(self.formula) if self.formula else ()
        return [*dict.fromkeys(id for kind, id in leaves if kind == "figure")]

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


def computed(
    formula: Formula,
    operands: Mapping[str, Figure],
    value: Scalar,
    label: str,
    typed: Set[str],
    note: str = "",
) -> Entry:
    """`typed` are the constants that the model put in this very formula."""
    used = (operands[id] for kind, id in formulas.leaves(formula) if kind == "figure")
    marked = sorted({*typed, *(text for operand in used for text in operand.typed_by_model)})
    by_key = formulas.rewritten(
        formula, lambda kind, text: operands[text].key if kind == "figure" else [kind, text]
    )
    type, text = typed_value(value)
    return Entry(
        key=digest_of([by_key, marked]),
        kind="computed",
        type=type,
        label=shortened(label, 200),
        value=text,
        formula=formula,
        typed_by_model=marked,
        note=note,
    )


def typed_value(value: Scalar) -> tuple[ValueType, str]:
    if isinstance(value, Decimal):
        return "number", f"{value:f}"
    if isinstance(value, date):
        return "date", date.isoformat(value)
    return "text", value


def digest_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).hexdigest()
