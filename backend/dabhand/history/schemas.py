from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from dabhand.runs.schemas import Status

Kind = Literal["chat", "workflow", "tool", "replay"]


class ListedRun(BaseModel):
    id: str
    conversation: str
    message: str
    """Its reply in that conversation."""
    kind: str
    title: str
    """What was asked, shortened."""
    skills: list[str]
    """The names of those that it used. A workflow's own comes first."""
    is_scheduled: bool
    replay_of: str | None
    status: Status
    started_at: datetime
    ended_at: datetime | None


class RunSearch(BaseModel):
    """Each part that is given narrows the list."""

    q: str = Field("", max_length=200)
    """Words that must each be in what was asked, in the answer, or in a skill's name."""
    status: list[Status] = []
    kind: Literal[Kind, "scheduled"] | None = None
    skill: str | None = None
    before: str | None = None
    """A run's id. The last of one page gives the next."""
    limit: int = Field(50, ge=1, le=1000)
