"""A person's conversations."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select, update

from dabhand.accounts.caller import Caller
from dabhand.conversations.export import Export, Format, export
from dabhand.conversations.search import Snippet, best_snippet, holding, words_of
from dabhand.conversations.tables import ConversationRow, MessageRow, own_conversation
from dabhand.conversations.tree import Message, Tree
from dabhand.conversations.turns import add_late_files
from dabhand.errors import NotFound
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now

_WEEK = timedelta(days=7)

Leaving = Callable[[Caller, str], Awaitable[None]]
"""Ends whatever is still at work on a conversation that is about to be deleted."""


class Conversation(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    title: str
    updated_at: datetime


class Listed(Conversation):
    snippet: Snippet | None


class Conversations:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._leaving: list[Leaving] = []

    def before_deleting(self, *callbacks: Leaving) -> None:
        self._leaving += callbacks

    @threaded
    def create(self, caller: Caller, aside: bool = False, passing: bool = False) -> Conversation:
        with self._db.write(caller.workspace) as session:
            session.add(
                row := ConversationRow(user=caller.user, is_aside=aside, is_passing=passing)
            )
        return Conversation.model_validate(row)

    async def for_a_trial(self, caller: Caller) -> Conversation:
        """It is in no list, and goes a week after its last use, when another is made."""
        for lapsed in await self._lapsed(caller):
            with suppress(NotFound):
                await self.delete(caller, lapsed)
        return await self.create(caller, aside=True, passing=True)

    @threaded
    def _lapsed(self, caller: Caller) -> list[str]:
        query = select(ConversationRow.id).filter_by(user=caller.user, is_passing=True)
        with self._db.read(caller.workspace) as session:
            return list(session.scalars(query.where(ConversationRow.updated_at < now() - _WEEK)))

    @threaded
    def get(self, caller: Caller, conversation: str) -> Conversation:
        with self._db.read(caller.workspace) as session:
            return Conversation.model_validate(own_conversation(session, caller, conversation))

    @threaded
    def recent(self, caller: Caller, query: str, limit: int | None, offset: int) -> list[Listed]:
        """Those in which something has been said, with every word of `query`, latest first."""
        words = words_of(query)
        own = (
            select(ConversationRow)
            .filter_by(user=caller.user, is_aside=False)
            .where(ConversationRow.head.is_not(None))
            .order_by(ConversationRow.updated_at.desc(), ConversationRow.id)
        )
        with self._db.read(caller.workspace) as session:
            if words:
                rows = holding(session, own, words)[offset:][:limit]
            else:
                rows = list(session.scalars(own.limit(limit).offset(offset)))
            return [
                Listed(
                    id=row.id,
                    title=row.title,
                    updated_at=row.updated_at,
                    snippet=best_snippet(session, row.id, words),
                )
                for row in rows
            ]

    @threaded
    def rename(self, caller: Caller, conversation: str, title: str) -> Conversation:
        with self._db.write(caller.workspace) as session:
            row = own_conversation(session, caller, conversation)
            row.title = " ".join(title.split())
        return Conversation.model_validate(row)

    async def delete(self, caller: Caller, conversation: str) -> None:
        await self.get(caller, conversation)
        for leave in self._leaving:
            await leave(caller, conversation)
        await self._delete_rows(caller, conversation)

    @threaded
    def _delete_rows(self, caller: Caller, conversation: str) -> None:
        """Every row that belongs to it cascades."""
        with self._db.write(caller.workspace) as session:
            session.delete(own_conversation(session, caller, conversation))

    @threaded
    def export(self, caller: Caller, conversation: str, format: Format) -> Export:
        with self._db.read(caller.workspace) as session:
            row = own_conversation(session, caller, conversation)
            return export(row.title, Tree.read(session, conversation), row.head, format)

    @threaded
    def branch(self, caller: Caller, conversation: str, run: str | None = None) -> list[Message]:
        """The messages from the first down to the head, or down to the reply of `run`."""
        with self._db.read(caller.workspace) as session:
            last = own_conversation(session, caller, conversation).head
            tree = Tree.read(session, conversation)
        if run:
            last = next(one.id for one in tree.messages.values() if one.run == run)
        return tree.down_to(last)

    @threaded
    def show(self, caller: Caller, conversation: str, message: str) -> list[Message]:
        """Move to a branch that has `message`, unless the one on show has it."""
        with self._db.write(caller.workspace) as session:
            row = own_conversation(session, caller, conversation)
            tree = Tree.read(session, conversation)
            if all(one.id != message for one in tree.down_to(row.head)):
                row.head = tree.latest_under(message)
        return tree.down_to(row.head)

    @threaded
    def send_late_files(self, caller: Caller, conversation: str) -> list[str]:
        with self._db.write(caller.workspace) as session:
            return add_late_files(session, caller, conversation)

    @threaded
    def keep_transcript(self, caller: Caller, run: str, transcript: list[dict[str, Any]]) -> None:
        with self._db.write(caller.workspace) as session:
            session.execute(update(MessageRow).filter_by(run=run).values(transcript=transcript))
