"""The wizard's drafts. Each belongs to one person, and has a conversation for its files."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.schemas import (
    InterviewAnswer,
    InterviewQuestion,
    WizardDraft,
    WizardRemark,
)
from dabhand.conversations.tables import KeyedInConversation
from dabhand.errors import Conflict, NotFound
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row, now


class DraftRow(KeyedInConversation, Row):
    __tablename__ = "wizard_drafts"

    user: Mapped[str]
    revision: Mapped[int]
    work: Mapped[dict[str, Any]]
    updated_at: Mapped[datetime] = mapped_column(default=now)


class Work(BaseModel):
    model_config = ConfigDict(frozen=True)

    blueprint: Blueprint = Blueprint()
    step: str = ""
    pattern: str | None = None
    origin: str | None = None
    """The key of the skill that it builds on: its own, once it has been saved."""
    last_seen: str | None = None
    """The digest of that skill's version when the draft last caught up with it."""
    named_after: str = ""
    """The title from which this draft made its skill's name, if it did."""
    basis: dict[str, Any] = {}
    """The answers and files as that skill last had them, which tells who has changed what."""
    source: str = ""
    """The words that it began from, for a model to read."""
    chat: str | None = None
    """The conversation in which the agent drafted it, and may go on to."""
    interview: list[InterviewQuestion] = []
    answered: list[InterviewAnswer] = []
    notices: list[WizardRemark] = []
    """What a person should know of how it was drafted."""

    @property
    def saved_as(self) -> str | None:
        shelf, _, name = (self.origin or "").partition(":")
        return name if shelf == "library" else None

    def having(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Draft:
    id: str
    revision: int
    work: Work
    updated_at: datetime

    def require_revision(self, revision: int) -> None:
        if revision != self.revision:
            raise Conflict(
                "This draft has been changed in another window. Load it again to see that, or "
                "close the other window first."
            )

    def shown(self) -> WizardDraft:
        return WizardDraft(
            id=self.id,
            revision=self.revision,
            skill=self.work.saved_as,
            updated_at=self.updated_at,
            **dict(self.work),
        )


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def add(self, caller: Caller, conversation: str, work: Work) -> Draft:
        written = work.model_dump(mode="json")
        with self._db.write(caller.workspace) as session:
            row = DraftRow(conversation=conversation, user=caller.user, revision=1, work=written)
            session.add(row)
            session.flush()
            return _draft(row)

    @threaded
    def all(self, caller: Caller) -> list[Draft]:
        """The latest first."""
        own = select(DraftRow).filter_by(user=caller.user).order_by(DraftRow.updated_at.desc())
        with self._db.read(caller.workspace) as session:
            return [*map(_draft, session.scalars(own))]

    @threaded
    def get(self, caller: Caller, id: str, revision: int | None = None) -> Draft:
        with self._db.read(caller.workspace) as session:
            draft = _draft(_own(session, caller, id))
        draft.require_revision(draft.revision if revision is None else revision)
        return draft

    @threaded
    def follow(self, caller: Caller, draft: Draft, work: Work) -> Draft:
        """The next revision, unless another has been written since `draft` was read."""
        with self._db.write(caller.workspace) as session:
            row = _own(session, caller, draft.id)
            _draft(row).require_revision(draft.revision)
            if (written := work.model_dump(mode="json")) != row.work:
                row.work, row.revision, row.updated_at = written, row.revision + 1, now()
            return _draft(row)


def _own(session: Session, caller: Caller, id: str) -> DraftRow:
    row = session.scalar(select(DraftRow).filter_by(conversation=id, user=caller.user))
    if row is None:
        raise NotFound("There is no such draft. It may have been thrown away. Start a new one.")
    return row


def _draft(row: DraftRow) -> Draft:
    return Draft(row.conversation, row.revision, Work.model_validate(row.work), row.updated_at)
