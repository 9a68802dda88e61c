"""Lessons, as the page shows them."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dabhand.skills.inspection.report import Finding
from dabhand.skills.library.schemas import FileChange

LessonState = Literal["waiting", "kept", "dismissed", "overtaken"]
"""Overtaken: a later lesson, or a later change on disk, has taken its place."""


class _Shown(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Effect(_Shown):
    """All that keeping a lesson would do."""

    kind: Literal["new", "change", "removal", "draft", "context"]
    title: str
    digest: str = ""
    """Of how things stand, and of how they would. Keeping it names this."""
    passages: list[FileChange] = []
    """Its `description`, `triggers` and `instructions`, or the text of context.md."""
    files: list[FileChange] = []
    findings: list[Finding] = []
    notes: list[str] = []
    obstacle: str | None = None
    """Why it cannot be kept."""


class Lesson(BaseModel):
    id: str
    name: str
    reason: str
    state: LessonState
    conversation: str | None
    """None if it was found on disk."""
    created_at: datetime
    effect: Effect
    key: str | None
    """Of the skill in the Library, once it is kept."""


class Learning(_Shown):
    is_on: bool
    folder: str
    problems: list[str] = []
    waiting: list[Lesson] = []
    context: str = ""
    most_context: int
