"""Values that remember where they came from.

    documents = figures.load("extracted/3f9a1c.json")
    spend = figures.total(document.values["amount"] for document in documents)
    print(f"We spent {spend:,.2f}")        # We spent {{f17:,.2f}}

Putting a figure in text records it in the ledger and writes a reference to it, which `hand_over`
fills in. `.value` is the plain value, for making decisions.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import total_ordering
from pathlib import Path
from typing import Any, NoReturn

from dabhand_kit import formulas, host
from dabhand_kit.formulas import Formula, Scalar
from dabhand_kit.references import REFERENCE, render

__all__ = [
    "Document",
    "Figure",
    "count",
    "get",
    "largest",
    "load",
    "mean",
    "preview",
    "smallest",
    "total",
]

Number = int | float | Decimal


@total_ordering
class Figure:
    def __init__(self, value: Scalar, formula: Formula) -> None:
        self.value: Any = value
        """A Decimal, a date or a str."""
        self._formula = formula
        self._label = ""

    def named(self, label: str) -> Figure:
        """Say what a computed figure is, for whoever follows its trail."""
        self._label = label
        return self

    def ref(self, format: str = "", *, label: str = "") -> str:
        """The reference that stands for this figure in a document or an answer."""
        render(self.value, format)
        if self._formula[0] != "figure":
            recorded = host.ask("figures.record", formula=self._formula, label=label or self._label)
            self._formula = ["figure", recorded]
        return "{{" + ":".join(filter(None, [self._formula[1], format])) + "}}"

    def text(self, format: str = "") -> str:
        """The value written out, for a chart's label. It cannot be traced."""
        return render(self.value, format)

    def __format__(self, format: str) -> str:
        return self.ref(format)

    def __str__(self) -> str:
        return self.ref()

    def __repr__(self) -> str:
        name = self._formula[1] if self._formula[0] == "figure" else self._formula[0]
        return f"<{name}: {self.value}>"

    def __add__(self, other: Figure | Number) -> Figure:
        return _compute("sum", [self, other])

    def __radd__(self, other: Number) -> Figure:
        # The built-in `sum` starts from 0.
        return self if other == 0 else _compute("sum", [other, self])

    def __sub__(self, other: Figure | Number) -> Figure:
        return _compute("difference", [self, other])

    def __rsub__(self, other: Number) -> Figure:
        return _compute("difference", [other, self])

    def __mul__(self, other: Figure | Number) -> Figure:
        return _compute("product", [self, other])

    def __rmul__(self, other: Number) -> Figure:
        return _compute("product", [other, self])

    def __truediv__(self, other: Figure | Number) -> Figure:
        return _compute("quotient", [self, other])

    def __rtruediv__(self, other: Number) -> Figure:
        return _compute("quotient", [other, self])

    def __abs__(self) -> Figure:
        return _compute("absolute", [self])

    def __neg__(self) -> Figure:
        return _compute("difference", [0, self])

    def __round__(self, places: int = 0) -> NoReturn:
        raise TypeError(f"A figure is rounded where it is written: f'{{figure:,.{places}f}}'.")

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == (other.value if isinstance(other, Figure) else other))

    def __lt__(self, other: object) -> bool:
        return bool(self.value < (other.value if isinstance(other, Figure) else other))

    def __hash__(self) -> int:
        return hash(self.value)


@dataclass(frozen=True)
class Document:
    """What `extract` made of one file."""

    file: str
    status: str
    """"read", "review", "unused" (it has none of the fields) or "copy" (of another file)."""
    reason: str
    """A sentence, for any status but "read"."""
    values: dict[str, Any]
    """By field: a Figure, or for a list field a list of dicts of Figures."""
    doubts: dict[str, str]
    """By field: why no value was taken, though the document speaks of it."""
    readable: bool = True
    copy_of: str | None = None
    quotes: dict[str, str] = field(default_factory=dict)
    """By field, lists aside: the words that its value was read from."""
    in_passing: list[str] = field(default_factory=list)
    """The fields in `doubts` whose words only occur, as they may in an unrelated file."""
    part: str = ""
    """Which of a file's several records this is, such as "row 5". Usually a file has one."""


def load(path: str | Path, *, everything: bool = False) -> list[Document]:
    """The documents that `extract` read, from the file that it wrote.

    If any needs review this raises, so that no total leaves one out by mistake. With `everything`
    it gives them all, whatever their status, and the caller must answer for each.
    """
    entries = json.loads(Path(path).read_text(encoding="utf-8"))["documents"]
    documents = [Document(**{**entry, "values": _revive(entry["values"])}) for entry in entries]
    if everything:
        return documents
    if reasons := [document.reason for document in documents if document.status == "review"]:
        raise ValueError(
            f"{len(reasons)} of the documents need review: {' '.join(reasons[:5])} Tell the user. "
            "If they choose to go on, pass everything=True and check each document's .status."
        )
    return [document for document in documents if document.status == "read"]


def preview(text: str) -> str:
    """`text` as it will read once its references are filled in. For layout: it is not traced."""
    return REFERENCE.sub(lambda found: get(found[0]).text(found["format"] or ""), text)


def get(reference: str) -> Figure:
    """The ledger's figure for "f17" or "{{f17}}"."""
    found = REFERENCE.fullmatch(reference)
    return _figure(host.ask("figures.get", id=found["id"] if found else reference))


def total(figures: Iterable[Figure]) -> Figure:
    return _compute("sum", figures)


def mean(figures: Iterable[Figure]) -> Figure:
    return _compute("mean", figures)


def count(figures: Iterable[Figure]) -> Figure:
    return _compute("count", figures)


def largest(figures: Iterable[Figure]) -> Figure:
    return _compute("largest", figures)


def smallest(figures: Iterable[Figure]) -> Figure:
    return _compute("smallest", figures)


def _compute(operator: str, operands: Iterable[Figure | Number]) -> Figure:
    figures = [_operand(operand) for operand in operands]
    formula: Formula = [operator]
    for figure in figures:
        # a + b + c is one sum, so that a long chain is not a deep one.
        continues = operator == figure._formula[0] == "sum"
        formula += figure._formula[1:] if continues else [figure._formula]
    return Figure(formulas.apply(operator, [figure.value for figure in figures]), formula)


def _operand(operand: Figure | Number) -> Figure:
    if isinstance(operand, Figure):
        return operand
    return Figure(formulas.number(operand), ["constant", str(operand)])


def _figure(entry: dict[str, str]) -> Figure:
    return Figure(formulas.scalar(entry["type"], entry["value"]), ["figure", entry["id"]])


def _revive(values: dict[str, Any]) -> dict[str, Any]:
    return {
        name: [_revive(row) for row in entry] if isinstance(entry, list) else _figure(entry)
        for name, entry in values.items()
    }
