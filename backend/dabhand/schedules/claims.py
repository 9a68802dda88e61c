"""Turning a schedule's time into an occasion, once, however many workers are looking.

A claim holds the schedule's row, moves its next time on and adds the occasion, in one transaction.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func, or_, select, update
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import ConversationRow
from dabhand.errors import Conflict
from dabhand.runs.scheduled import SCHEDULE
from dabhand.runs.schemas import UNFINISHED, Status
from dabhand.runs.tables import RunRow
from dabhand.schedules.schemas import Occasion, SchedulePlan
from dabhand.schedules.tables import OccasionRow, ScheduleRow, own_schedule
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now

_GRACE = timedelta(minutes=1)
# Going on from a review, and "Run again", both copy the request that names the schedule.
_LATEST_RUN = (
    select(RunRow.id)
    .where(RunRow.conversation == OccasionRow.conversation)
    .where(RunRow.request[SCHEDULE].as_string().is_not(None))
    .order_by(RunRow.created_at.desc())
    .limit(1)
    .scalar_subquery()
)
_IS_OPEN = or_(
    OccasionRow.status.in_(UNFINISHED),
    OccasionRow.status.in_(("review", "failed", "cancelled"))
    & (func.coalesce(OccasionRow.run, "") != _LATEST_RUN),
)


class Claims:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def take_due(self, workspace: str, up_since: datetime) -> list[Occasion]:
        """Gives the unfinished occasions that hold up a time which has come."""
        with self._db.read(workspace) as session:
            due = session.scalars(select(ScheduleRow).where(ScheduleRow.next_at <= now())).all()
            holding = {row.id: _unfinished(session, row.id) for row in due}
        for row in due:
            if not holding[row.id]:
                self._take(row, up_since)
        return [Occasion.model_validate(row) for row in holding.values() if row]

    @threaded
    def take_now(self, caller: Caller, schedule: str) -> Occasion:
        with self._db.write(caller.workspace) as session:
            row = own_schedule(session, caller, schedule, to_change=True)
            if _unfinished(session, schedule):
                raise Conflict("Its last run has not ended. Wait for it, answer it or stop it.")
            return Occasion.model_validate(_add(session, row, due_at=now(), by_hand=True))

    @threaded
    def open(self, workspace: str) -> list[tuple[Occasion, str | None]]:
        """Those that may have news, each with its latest run."""
        with self._db.read(workspace) as session:
            found = session.execute(select(OccasionRow, _LATEST_RUN).where(_IS_OPEN))
            return [(Occasion.model_validate(row), run) for row, run in found]

    @threaded
    def record(
        self,
        workspace: str,
        occasion: str,
        run: str | None,
        status: Status,
        saved: Sequence[str] = (),
        error: str | None = None,
    ) -> None:
        row = update(OccasionRow).filter_by(id=occasion)
        with self._db.write(workspace) as session:
            session.execute(row.values(run=run, status=status, saved=list(saved), error=error))

    def _take(self, seen: ScheduleRow, up_since: datetime) -> None:
        assert seen.next_at
        # Outside the transaction, since a year of missed minutes takes seconds to count.
        moment, due, passed_over = now(), seen.next_at, 0
        for following in SchedulePlan(**seen.plan).after(due):
            if following > moment:
                break
            due, passed_over = following, passed_over + 1
        is_late = passed_over > 0 or due < max(up_since, moment - _GRACE)
        unchanged = select(ScheduleRow).filter_by(id=seen.id, next_at=seen.next_at)
        with self._db.write(seen.workspace) as session:
            row = session.scalar(unchanged.with_for_update())
            if row and not _unfinished(session, row.id):
                row.next_at = following
                _add(session, row, due_at=due, is_late=is_late, passed_over=passed_over)


def _unfinished(session: Session, schedule: str) -> OccasionRow | None:
    return session.scalars(select(OccasionRow).filter_by(schedule=schedule).where(_IS_OPEN)).first()


def _add(session: Session, schedule: ScheduleRow, **columns: Any) -> OccasionRow:
    """Its conversation stays out of the sidebar, which a daily schedule would soon fill."""
    session.add(conversation := ConversationRow(user=schedule.user, is_aside=True))
    session.flush()
    row = OccasionRow(
        schedule=schedule.id,
        user=schedule.user,
        plan=schedule.plan,
        conversation=conversation.id,
        **columns,
    )
    session.add(row)
    session.flush()
    return row
