from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from dabhand.text import Body


class WorkflowWish(Body):
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)] | None = None
    """Such as "Monthly sales report" or monthly-sales-report. One is made up if there is none."""
    keep: list[str] = Field(default_factory=list, max_length=500)
    """Sentences of `left_out` that hold in every month."""


class WorkflowInput(BaseModel):
    name: str
    type: str
    question: str
    value: Any
    """What it was in the chat."""


class WorkflowProposal(BaseModel):
    """What saving a chat would give."""

    name: str
    title: str
    inputs: list[WorkflowInput]
    kept: list[str]
    dropped: list[str]
    left_out: list[str]
    """What the model wrote that may be true of that month only."""
    repeated: list[str]
    """Its other sentences, which get each month's figures."""
    warnings: list[str]


class SavedWorkflow(WorkflowProposal):
    key: str
    """The draft's, in the Library."""
    digest: str
    reproduced: bool
    needs_model: bool
    """Rules alone could not read the documents, as a model did in the chat."""
    check: str
    """How the check came out, in a sentence or two."""
    figures: int
    """How many were compared."""
    differences: list[str]
