"""The record of how each request in a chat was routed."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import ConversationRow, InConversation
from dabhand.errors import NotFound
from dabhand.runs.context import RunContext
from dabhand.runs.tables import RunRow
from dabhand.skills.routing.schemas import Match, Routing, SkillUse
from dabhand.skills.uses import UseRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row, now
from dabhand.wording import shortened

_MOST_KEPT = 4000
_MOST_SEARCHED = 2000
"""How many requests back to look for those that concern a skill."""


class RoutingRow(InConversation, Row):
    __tablename__ = "routings"

    run: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str]
    request: Mapped[str]
    is_whole: Mapped[bool]
    offered: Mapped[list[Any]]
    used: Mapped[list[Any]]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)


class Routings:
    """A request is as private as its conversation, so each person sees only their own."""

    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def keep(
        self,
        run: RunContext,
        request: str,
        offered: Sequence[Match],
        used: Sequence[SkillUse],
        *,
        is_whole: bool,
    ) -> None:
        with self._db.write(run.caller.workspace) as session:
            session.merge(
                RoutingRow(
                    workspace=run.caller.workspace,
                    conversation=run.conversation,
                    run=run.id,
                    user=run.caller.user,
                    request=shortened(request, _MOST_KEPT),
                    is_whole=is_whole,
                    offered=[one.model_dump() for one in offered],
                    used=[one.model_dump() for one in used],
                )
            )

    @threaded
    def of(self, caller: Caller, run: str) -> Routing:
        with self._db.read(caller.workspace) as session:
            if row := session.scalar(select(RoutingRow).filter_by(run=run, user=caller.user)):
                return Routing.model_validate(row)
        raise NotFound("There is no record of how that request was routed.")

    @threaded
    def recent(self, caller: Caller, skill: str | None = None, limit: int = 50) -> list[Routing]:
        """Newest first, and none of a test chat. With `skill`, those that offered or used it."""
        query = (
            select(RoutingRow)
            .join(ConversationRow, ConversationRow.id == RoutingRow.conversation)
            .where(RoutingRow.user == caller.user, ~ConversationRow.is_aside)
            .order_by(RoutingRow.created_at.desc())
            .limit(_MOST_SEARCHED if skill else limit)
        )
        with self._db.read(caller.workspace) as session:
            rows = (
                row
                for row in session.scalars(query)
                if not skill or any(one["name"] == skill for one in (*row.offered, *row.used))
            )
            return [Routing.model_validate(row) for row in islice(rows, limit)]

    @threaded
    def in_use(self, run: RunContext, most: int) -> list[str]:
        """The skills that this run's conversation has used, the latest first."""
        query = (
            select(UseRow.asked_for)
            .join(RunRow, RunRow.id == UseRow.run)
            .where(UseRow.conversation == run.conversation)
            .group_by(UseRow.asked_for)
            .order_by(func.max(RunRow.created_at).desc(), UseRow.asked_for)
            .limit(most)
        )
        with self._db.read(run.caller.workspace) as session:
            return list(session.scalars(query))
