"""Conversations and their messages. Each message names its parent, so a chat can branch."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import ConversationRow, FileRow, MessageRow, own_conversation
from dabhand.errors import NotFound
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import new_id, now
from dabhand.wording import shortened


class Conversation(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    title: str
    updated_at: datetime


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    parent: str | None
    role: Literal["user", "assistant"]
    text: str
    attachments: list[str]
    run: str | None
    """The run that writes an assistant's message."""
    transcript: list[dict[str, Any]] = Field(exclude=True)


class Conversations:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def create(self, caller: Caller) -> Conversation:
        with self._db.write(caller.workspace) as session:
            session.add(row := ConversationRow(user=caller.user))
        return Conversation.model_validate(row)

    @threaded
    def get(self, caller: Caller, conversation: str) -> Conversation:
        with self._db.read(caller.workspace) as session:
            return Conversation.model_validate(own_conversation(session, caller, conversation))

    @threaded
    def recent(self, caller: Caller) -> list[Conversation]:
        """Those in which something has been said, latest first."""
        query = (
            select(ConversationRow)
            .where(ConversationRow.user == caller.user, ConversationRow.head.is_not(None))
            .order_by(ConversationRow.updated_at.desc())
        )
        with self._db.read(caller.workspace) as session:
            return [Conversation.model_validate(row) for row in session.scalars(query)]

    @threaded
    def branch(self, caller: Caller, conversation: str, run: str | None = None) -> list[Message]:
        """The messages from the first down to the head, or down to the reply of `run`."""
        with self._db.read(caller.workspace) as session:
            last = own_conversation(session, caller, conversation).head
            found = session.scalars(select(MessageRow).filter_by(conversation=conversation))
            rows = {row.id: row for row in found}
        if run:
            last = next(row.id for row in rows.values() if row.run == run)
        branch = []
        while last:
            branch.append(Message.model_validate(rows[last]))
            last = rows[last].parent
        return branch[::-1]

    @threaded
    def keep_transcript(self, caller: Caller, run: str, transcript: list[dict[str, Any]]) -> None:
        with self._db.write(caller.workspace) as session:
            session.execute(update(MessageRow).filter_by(run=run).values(transcript=transcript))


def open_turn(
    session: Session, caller: Caller, conversation: str, text: str, run: str, parent: str | None
) -> None:
    """Add a person's message, with their new uploads, and the empty reply that `run` will fill.

    It follows `parent`, or else the head.
    """
    row = own_conversation(session, caller, conversation)
    if parent and not session.scalar(
        select(MessageRow.id).filter_by(id=parent, conversation=conversation, role="assistant")
    ):
        raise NotFound("`parent` is not a reply in this conversation.")
    unsent = session.scalars(
        select(FileRow).filter_by(conversation=conversation, origin="upload", message=None)
    ).all()
    asked = MessageRow(
        id=new_id(),
        conversation=conversation,
        parent=parent or row.head,
        role="user",
        text=text,
        attachments=sorted(file.path for file in unsent),
    )
    reply = MessageRow(
        id=new_id(), conversation=conversation, parent=asked.id, role="assistant", run=run
    )
    session.add_all([asked, reply])
    for file in unsent:
        file.message = asked.id
    row.head, row.updated_at = reply.id, now()
    row.title = row.title or shortened(" ".join(text.split()), 60)


def close_turn(session: Session, run: str, answer: str) -> None:
    session.execute(update(MessageRow).filter_by(run=run).values(text=answer))
