from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from dabhand.runs.schemas import Status
from dabhand.schedules.relative import worked_out
from dabhand.schedules.timing import Short, Timing
from dabhand.workflows.forms import Form


class ScheduleWish(Timing):
    # A misspelt `time_zone` must not quietly become the server's.
    model_config = ConfigDict(extra="forbid")

    skill: Short
    inputs: dict[str, Any] = Field(default_factory=dict)
    name: str = Field("", max_length=100)
    """The skill's title, if left out."""
    folder: str = ""
    """Where on the drive results go. Scheduled/NAME, if left out."""
    use_model: bool = True
    """If false, documents are read by rule even where a model is connected."""


class SchedulePlan(ScheduleWish):
    """A wish that has been checked and filled in."""

    timely: list[str]
    """The inputs in which a bare "last month" is worked out."""

    def inputs_at(self, moment: datetime) -> dict[str, Any]:
        return worked_out(self.inputs, self.timely, self.local(moment).date())


class ComingTime(BaseModel):
    at: datetime
    words: str
    inputs: dict[str, Any]
    """Those that are relative, as they will then be."""


class Outlook(BaseModel):
    words: str
    next: list[ComingTime]


class Occasion(BaseModel):
    """One time that a schedule ran, with any runs that went on from it."""

    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    schedule: str | None
    """None once that has been removed."""
    user: str = Field(exclude=True)
    plan: SchedulePlan = Field(exclude=True)
    due_at: datetime
    by_hand: bool
    is_late: bool
    passed_over: int
    """How many earlier times were missed, and will not be run."""
    conversation: str
    run: str | None
    """The latest. None if it could not start."""
    status: Status
    saved: list[str]
    """Paths on the drive."""
    error: str | None


class Schedule(SchedulePlan, Outlook):
    id: str
    is_paused: bool
    runs: list[Occasion]
    """The last few, latest first."""


class ScheduleForm(Form):
    timely: list[str]
