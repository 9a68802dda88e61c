"""Keeping lessons, and what was decided about each."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict
from sqlalchemy import JSON, select, update
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.authoring.learning.edits import Edit
from dabhand.authoring.learning.schemas import Effect, LessonState
from dabhand.errors import NotFound
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import InWorkspace, Row, new_id, now


class LessonRow(InWorkspace, Row):
    __tablename__ = "lessons"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    reason: Mapped[str]
    edit: Mapped[dict[str, Any]]
    is_draft: Mapped[bool]
    conversation: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    state: Mapped[str] = mapped_column(default="waiting", index=True)
    effect: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    decided_by: Mapped[str | None]
    key: Mapped[str | None]
    digest: Mapped[str | None]
    """Of the version that keeping it made."""


class Proposal(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    name: str
    reason: str
    edit: Edit
    is_draft: bool = False
    conversation: str | None = None
    """None for a change on disk."""


class StoredLesson(Proposal):
    id: str
    created_at: datetime
    state: LessonState
    effect: Effect | None
    """As it was last shown."""
    key: str | None
    digest: str | None


@dataclass(frozen=True)
class LessonStore:
    _db: Database

    @threaded
    def all(self, workspace: str, **matching: str | None) -> list[StoredLesson]:
        query = select(LessonRow).filter_by(**matching).order_by(LessonRow.created_at)
        with self._db.read(workspace) as session:
            return list(map(StoredLesson.model_validate, session.scalars(query)))

    async def get(self, workspace: str, id: str) -> StoredLesson:
        if found := await self.all(workspace, id=id):
            return found[0]
        raise NotFound("There is no such suggestion.")

    @threaded
    def add(self, workspace: str, proposal: Proposal, effect: Effect | None = None) -> StoredLesson:
        shown = effect and effect.model_dump(mode="json")
        with self._db.write(workspace) as session:
            session.add(row := LessonRow(**proposal.model_dump(mode="json"), effect=shown))
        return StoredLesson.model_validate(row)

    @threaded
    def change(self, workspace: str, id: str, **values: object) -> None:
        with self._db.write(workspace) as session:
            session.execute(update(LessonRow).filter_by(id=id).values(values))
