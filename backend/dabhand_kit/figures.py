"""Values that remember where they came from.

    documents = figures.load("extracted/3f9a1c.json")
    spend = figures.total(document.values["amount"] for document in documents)
    print(f"We spent {spend:,.2f}")        # We spent {{f17:,.2f}}

Putting a figure in text records it in the ledger and writes a reference to it, which `hand_over`
fills in. `.value` is the plain value, for making decisions.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dabhand_kit import host
from dabhand_kit.ledger.figure import Figure, Number, compute, fetch, known, record
from dabhand_kit.ledger.opening import table
from dabhand_kit.ledger.tables import Table
from dabhand_kit.references import REFERENCE

__all__ = [
    "Document",
    "Figure",
    "Table",
    "count",
    "get",
    "given",
    "largest",
    "load",
    "mean",
    "median",
    "preview",
    "rank",
    "record",
    "smallest",
    "table",
    "total",
]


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
    decisions: list[str] = field(default_factory=list)
    """What a person decided about it in review, in sentences. `values` already follows them."""
    accepted: list[str] = field(default_factory=list)
    """The checks that a person accepted. See `dabhand_kit.script.Flag`."""
    left_out: bool = False
    """A person left it out, so it is "unused" and has no values."""
    set_aside: dict[str, str] = field(default_factory=dict)
    """If it was left out: the values that it had, as plain text."""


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
    return fetch(found["id"] if found else reference)


def given(number: str | Number) -> Figure:
    """A number that the user wrote in this conversation. "20%" is 0.2."""
    return known(host.ask("figures.given", number=str(number)))


def total(figures: Iterable[Figure]) -> Figure:
    return compute("sum", figures)


def mean(figures: Iterable[Figure]) -> Figure:
    return compute("mean", figures)


def median(figures: Iterable[Figure]) -> Figure:
    return compute("median", figures)


def count(figures: Iterable[Figure]) -> Figure:
    return compute("count", figures)


def largest(figures: Iterable[Figure]) -> Figure:
    return compute("largest", figures)


def smallest(figures: Iterable[Figure]) -> Figure:
    return compute("smallest", figures)


def rank(figure: Figure, among: Iterable[Figure]) -> Figure:
    """1 for the largest. Equal figures share a rank."""
    others = [*among]
    record([figure, *others])
    return compute("rank", [figure, *others])


def _revive(values: dict[str, Any]) -> dict[str, Any]:
    return {
        name: [_revive(row) for row in entry] if isinstance(entry, list) else known(entry)
        for name, entry in values.items()
    }
