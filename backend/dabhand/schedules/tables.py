from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import InConversation
from dabhand.errors import NotFound
from dabhand.storage.rows import InWorkspace, Row, new_id, now


class ScheduleRow(InWorkspace, Row):
    __tablename__ = "schedules"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    user: Mapped[str]
    plan: Mapped[dict[str, Any]]
    next_at: Mapped[datetime | None]
    """The first time that has not been claimed. None while it is paused."""
    created_at: Mapped[datetime] = mapped_column(default=now)


class OccasionRow(InConversation, Row):
    __tablename__ = "schedule_occasions"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    """Its first run has the same id, and so cannot be started twice."""
    schedule: Mapped[str | None] = mapped_column(
        ForeignKey("schedules.id", ondelete="SET NULL"), index=True
    )
    user: Mapped[str]
    plan: Mapped[dict[str, Any]]
    """As it stood then, so that an edit or a removal leaves this run alone."""
    due_at: Mapped[datetime]
    by_hand: Mapped[bool] = mapped_column(default=False)
    is_late: Mapped[bool] = mapped_column(default=False)
    passed_over: Mapped[int] = mapped_column(default=0)
    run: Mapped[str | None]
    status: Mapped[str] = mapped_column(default="queued", index=True)
    """That of `run`, once all that it calls for has been done."""
    saved: Mapped[list[Any]] = mapped_column(default=list)
    error: Mapped[str | None]


def own_schedule(session: Session, caller: Caller, id: str, to_change: bool = False) -> ScheduleRow:
    query = select(ScheduleRow).filter_by(id=id, user=caller.user)
    if (row := session.scalar(query.with_for_update() if to_change else query)) is None:
        raise NotFound("There is no such schedule. It may have been removed.")
    return row
