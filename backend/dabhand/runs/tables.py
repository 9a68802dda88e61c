from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import InConversation
from dabhand.errors import NotFound
from dabhand.storage.rows import InWorkspace, Row, now


class RunRow(InConversation, Row):
    __tablename__ = "runs"

    id: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str]
    kind: Mapped[str]
    request: Mapped[dict[str, Any]]
    today: Mapped[date]
    time_zone: Mapped[str]
    status: Mapped[str] = mapped_column(default="queued", index=True)
    answer: Mapped[str] = mapped_column(default="")
    outputs: Mapped[dict[str, Any]] = mapped_column(default=dict)
    review: Mapped[list[Any]] = mapped_column(default=list)
    error: Mapped[str | None]
    input_tokens: Mapped[int] = mapped_column(default=0)
    output_tokens: Mapped[int] = mapped_column(default=0)
    cached_tokens: Mapped[int] = mapped_column(default=0, server_default="0")
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)
    ended_at: Mapped[datetime | None]


class EventRow(InWorkspace, Row):
    __tablename__ = "run_events"

    run: Mapped[str] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[str]
    """An AG-UI event, as the JSON that is sent."""


class QuestionRow(InWorkspace, Row):
    __tablename__ = "run_questions"

    run: Mapped[str] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[dict[str, Any]]
    answer: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    answered_by: Mapped[str | None]
    asked_at: Mapped[datetime] = mapped_column(default=now)
    answered_at: Mapped[datetime | None]


_OWN = select(RunRow).filter_by(id=bindparam("id"), user=bindparam("user"))


def own_run(session: Session, caller: Caller, run: str) -> RunRow:
    if (row := session.scalar(_OWN, {"id": run, "user": caller.user})) is None:
        raise NotFound("There is no such run.")
    return row
