"""What one `extract` made of its files, kept so that a person can be shown it."""

from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel

from dabhand.conversations.files import File, Origin
from dabhand.figures.extraction.extracted import Extracted
from dabhand.figures.ledger.figure import Figure, digest_of
from dabhand.figures.review.decision import Subject
from dabhand.storage.blobs import Blob
from dabhand_kit.reading.fields import Doubt, Field, Value


class Paper(BaseModel):
    """One document."""

    subject: Subject
    size: int
    origin: Origin
    status: str = "review"
    reason: str = ""
    readable: bool = True
    values: dict[str, Value] = {}
    """One that a person typed has no locator."""
    lists: list[str] = []
    """The list fields that were read."""
    doubts: dict[str, Doubt] = {}
    decisions: list[str] = []
    left_out: bool = False
    under_labels: dict[str, dict[str, Value]] = {}
    """By the id of a label that was learned since: what it finds here."""

    @classmethod
    def unread(cls, file: File) -> Self:
        return cls(subject=subject_of(file), size=file.blob.size, origin=file.origin)

    @classmethod
    def of(cls, own: Extracted, outcome: Extracted) -> Self:
        """`own` has its own values, before any were added to another's."""
        reading, file = own.reading, own.reading.file
        return cls(
            subject=subject_of(file, reading.part),
            size=file.blob.size,
            origin=file.origin,
            status=outcome.reading.status,
            reason=outcome.reading.reason,
            readable=reading.readable,
            values={n: _value(one) for n, one in own.values.items() if isinstance(one, Figure)},
            lists=[name for name, one in own.values.items() if isinstance(one, list)],
            doubts={n: one for n, one in reading.findings.items() if isinstance(one, Doubt)},
            decisions=list(outcome.decided.decisions),
            left_out=outcome.decided.left_out,
        )

    @property
    def file(self) -> File:
        return File(self.subject.file, Blob(self.subject.sha256, self.size), self.origin)


class Pile(BaseModel):
    fields: list[Field] = []
    papers: list[Paper] = []

    @property
    def key(self) -> str:
        """Reading the same files for the same fields again makes the same pile."""
        return digest_of([[f.name for f in self.fields], [p.subject.file for p in self.papers]])


def subject_of(file: File, part: str = "") -> Subject:
    return Subject(file=file.path, sha256=file.blob.sha256, part=part)


def purpose_of(fields: Sequence[Field]) -> tuple[str, ...]:
    return tuple(sorted([f.name for f in fields if f.required] or [f.name for f in fields]))


def _value(figure: Figure) -> Value:
    if source := figure.source:
        return Value(figure.value, source.locator, source.quote, source.ocr, cell=source.cell)
    return Value(figure.value, "", "")
