"""A review as a person sees it, and what they send back."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, Field

from dabhand.figures.ledger.figure import ValueType
from dabhand.figures.review.decision import Decision
from dabhand.text import Body

Action = Literal["accept", "correct", "point", "leave_out", "use", "add_together"]


class DecisionMade(BaseModel):
    id: str
    words: str
    is_label: bool
    can_undo: bool
    """A file that was put among the others is not taken out again."""
    at: datetime

    @classmethod
    def of(cls, decision: Decision) -> Self:
        return cls(
            id=decision.id,
            words=decision.words,
            is_label=decision.kind == "label",
            can_undo=decision.kind != "supply",
            at=decision.at,
        )


class CaseValue(BaseModel):
    value: str
    """A plain decimal, an ISO date, or text."""
    text: str
    """As a report would write it."""
    locator: str
    """Empty if a person typed it."""
    quote: str
    ocr: bool
    cell: int | None


class CaseField(BaseModel):
    name: str
    type: ValueType
    in_question: bool
    adds_up: bool
    found: CaseValue | None
    candidates: list[CaseValue]


class CaseFile(BaseModel):
    name: str
    """Its path, with its part if it holds several records."""
    file: str
    sha256: str
    readable: bool
    settled: bool
    fields: list[CaseField]


class Case(BaseModel):
    id: str
    name: str
    """The first file's, or for a gap what is missing."""
    reason: str
    files: list[CaseFile]
    actions: list[Action]
    settled: bool
    decisions: list[DecisionMade]


class Review(BaseModel):
    run: str
    conversation: str
    cases: list[Case]
    next: str | None
    """The run that went on from here."""


class Ruling(Body):
    action: Action
    file: str
    """The name of a file in a case, or of a gap."""
    case: str | None = None
    """Needed only where a file is in several."""
    field: str | None = None
    value: str | None = Field(None, max_length=1000)
    at: str | tuple[int, int] | None = None
    """To point: a locator, or a line's label. The page gives a line and a cell."""


class Spot(BaseModel):
    start: int
    end: int
    values: list[str]


class SourceCell(BaseModel):
    text: str
    spots: list[Spot]


class SourceLine(BaseModel):
    number: int
    locator: str
    table: int | None
    heading: bool
    cells: list[SourceCell]


class SourceLines(BaseModel):
    lines: list[SourceLine]
    start: int
    step: int
    total: int
