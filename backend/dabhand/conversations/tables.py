from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, bindparam, false, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.errors import NotFound
from dabhand.storage.rows import InWorkspace, Row, new_id, now


class ConversationRow(InWorkspace, Row):
    __tablename__ = "conversations"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    user: Mapped[str] = mapped_column(index=True)
    title: Mapped[str] = mapped_column(default="")
    head: Mapped[str | None]
    """The last message of the branch on show."""
    is_aside: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It serves something else, such as a skill's test, and is in no list."""
    is_passing: Mapped[bool] = mapped_column(default=False, server_default=false())
    created_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime] = mapped_column(default=now)


class InConversation(InWorkspace):
    conversation: Mapped[str] = mapped_column(
        ForeignKey("conversations.id", ondelete="CASCADE"), index=True
    )


class KeyedInConversation(InWorkspace):
    conversation: Mapped[str] = mapped_column(
        ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True, sort_order=-1
    )


class MessageRow(InConversation, Row):
    __tablename__ = "messages"

    id: Mapped[str] = mapped_column(primary_key=True)
    parent: Mapped[str | None]
    role: Mapped[str]
    text: Mapped[str] = mapped_column(default="")
    attachments: Mapped[list[Any]] = mapped_column(default=list)
    run: Mapped[str | None] = mapped_column(unique=True)
    transcript: Mapped[list[Any]] = mapped_column(default=list)
    """What the model said and was told by tools, as Chat Completions messages."""
    created_at: Mapped[datetime] = mapped_column(default=now)


class FoldedRow(KeyedInConversation, Row):
    """A message as it is searched. SQLite ignores case only in English letters."""

    __tablename__ = "folded_messages"

    message: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]


class FileRow(KeyedInConversation, Row):
    __tablename__ = "conversation_files"

    path: Mapped[str] = mapped_column(primary_key=True)
    sha256: Mapped[str]
    size: Mapped[int]
    origin: Mapped[str]
    message: Mapped[str | None]
    """The message that an upload went with, once one has been sent."""


_OWN = select(ConversationRow).filter_by(id=bindparam("id"), user=bindparam("user"))


def own_conversation(session: Session, caller: Caller, conversation: str) -> ConversationRow:
    row = session.scalar(_OWN, {"id": conversation, "user": caller.user})
    if row is None:
        raise NotFound("There is no such conversation. Start a new one.")
    return row
