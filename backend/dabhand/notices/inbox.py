"""A person's notices on the page. Each is also sent, at most once, where the operator chose."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller
from dabhand.chore import Chore
from dabhand.errors import DabhandError
from dabhand.notices.sending import Channel, Notice, Sender
from dabhand.notices.tables import NoticeRow
from dabhand.storage.database import Database, threaded

Outcome = Literal["done", "failed", "review", "waiting"]

_MOST_LISTED = 50
_CLOSING_SECONDS = 5
_CUT_OFF = "Dabhand stopped while it was sending this, so it may not have arrived."


class News(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    """News with the same id is told once."""
    outcome: Outcome
    subject: str
    text: str
    conversation: str
    run: str | None
    files: list[str]

    def as_sent(self) -> Notice:
        """What the page gives as links is spelt out."""
        run = [f"Run: {self.run}"] if self.run else []
        return Notice(self.subject, "\n".join([self.text, *self.files, *run]))


class PostedNotice(News):
    at: datetime
    is_read: bool
    unsent: str | None
    """Why it did not go by webhook or email."""


class NoticeList(BaseModel):
    unread: int
    notices: list[PostedNotice]
    """The latest few, unread ones first."""
    channels: list[Channel]
    """Where else they go."""


class Inbox:
    def __init__(self, database: Database, sender: Sender) -> None:
        self._db = database
        self._sender = sender
        # A mail server may be set up only for the addresses that a workflow names.
        self._channels = [c for c in sender.channels if c != "email" or sender.usual_recipients]
        self._sending = Chore(lambda: self._send_due(FIRST_WORKSPACE))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._end_sending(FIRST_WORKSPACE, _CUT_OFF, sending="begun")
        self._sending.ask()
        try:
            yield
        finally:
            await self._sending.wait(_CLOSING_SECONDS)
            await self._sending.stop()

    async def post(self, workspace: str, user: str, news: News) -> None:
        with suppress(IntegrityError):  # Another worker was first, or the conversation has gone.
            if await self._add(workspace, user, news):
                self._sending.ask()

    @threaded
    def latest(self, caller: Caller) -> NoticeList:
        own = select(NoticeRow).filter_by(user=caller.user)
        unread = select(func.count(NoticeRow.id)).filter_by(user=caller.user, is_read=False)
        with self._db.read(caller.workspace) as session:
            rows = session.scalars(
                own.order_by(NoticeRow.is_read, NoticeRow.at.desc()).limit(_MOST_LISTED)
            )
            return NoticeList(
                notices=[PostedNotice.model_validate(row) for row in rows],
                unread=session.execute(unread).scalar_one(),
                channels=self._channels,
            )

    @threaded
    def mark_read(self, caller: Caller, ids: Sequence[str] | None) -> None:
        """None stands for all."""
        own = update(NoticeRow).filter_by(user=caller.user).values(is_read=True)
        with self._db.write(caller.workspace) as session:
            session.execute(own if ids is None else own.where(NoticeRow.id.in_(ids)))

    @threaded
    def _add(self, workspace: str, user: str, news: News) -> bool:
        with self._db.write(workspace) as session:
            if session.get(NoticeRow, news.id):
                return False
            if news.outcome != "waiting":  # What was asked before has been dealt with.
                earlier = update(NoticeRow).filter_by(conversation=news.conversation)
                session.execute(earlier.values(is_read=True))
            sending = "due" if self._channels else "over"
            session.add(NoticeRow(**news.model_dump(), user=user, sending=sending))
        return True

    async def _send_due(self, workspace: str) -> None:
        while news := await self._begin_sending(workspace):
            problems = []
            for channel in self._channels:
                try:
                    await self._sender.send(channel, news.as_sent())
                except DabhandError as error:
                    problems.append(f"It was not sent by {channel}. {error}")
            await self._end_sending(workspace, " ".join(problems) or None, id=news.id)

    @threaded
    def _begin_sending(self, workspace: str) -> News | None:
        oldest = select(NoticeRow).filter_by(sending="due").order_by(NoticeRow.at).limit(1)
        with self._db.write(workspace) as session:
            if row := session.scalar(oldest.with_for_update(skip_locked=True)):
                row.sending = "begun"
        return News.model_validate(row) if row else None

    @threaded
    def _end_sending(self, workspace: str, problem: str | None, **having: str) -> None:
        rows = update(NoticeRow).filter_by(**having)
        with self._db.write(workspace) as session:
            session.execute(rows.values(sending="over", unsent=problem))
