from typing import Any, Literal

from pydantic import BaseModel

How = Literal["changed", "added", "gone"]
Why = Literal["tool", "arguments", "input_files", "skill_version", "result", "files", "missing"]


class ValueChange(BaseModel):
    """From the first run to the second. For a file or a skill, the values are hashes."""

    name: str
    change: How
    before: Any = None
    after: Any = None


class ComparedStep(BaseModel):
    id: str
    tool: str
    title: str
    number: int
    """Its place in its run's log, from 1."""


class StepDifference(BaseModel):
    step: str
    """Its id: in a workflow, its name."""
    a: ComparedStep | None
    b: ComparedStep | None
    why: list[Why]
    sentence: str
    arguments: list[ValueChange] = []
    result: list[ValueChange] = []
    """The first few."""


class ComparedFigure(BaseModel):
    id: str
    label: str
    value: str
    """Plain, such as "6224" or an ISO date."""
    text: str
    """As it is written, such as "6,224"."""
    place: str
    source: str | None
    """The file that it was read from."""


class FigureChange(BaseModel):
    label: str
    change: How
    before: str | None
    after: str | None
    a: ComparedFigure | None
    b: ComparedFigure | None


class RunDiff(BaseModel):
    a: str
    b: str
    same: bool
    summary: str
    first_difference: StepDifference | None
    figures: list[FigureChange]
    same_figures: int
    """How many are equal in both."""
    inputs: list[ValueChange]
    input_files: list[ValueChange]
    skills: list[ValueChange]
    outputs: list[ValueChange]
    ending: list[ValueChange]
    """Of `answer`, `error`, `review` and `stopped`."""
    files: list[ValueChange]
    """Those that were handed over."""
