"""A person's schedules: making, changing, pausing and removing them."""

from datetime import datetime
from itertools import islice

from sqlalchemy import select
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.schedules.planning import Planning
from dabhand.schedules.schemas import (
    ComingTime,
    Occasion,
    Outlook,
    Schedule,
    SchedulePlan,
    ScheduleWish,
)
from dabhand.schedules.tables import OccasionRow, ScheduleRow, own_schedule
from dabhand.schedules.timing import Timing
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now

_TIMES_SHOWN = 3
_RUNS_SHOWN = 12


class Schedules:
    def __init__(self, database: Database, planning: Planning) -> None:
        self._db = database
        self._planning = planning

    @threaded
    def all(self, caller: Caller) -> list[Schedule]:
        query = select(ScheduleRow).filter_by(user=caller.user).order_by(ScheduleRow.created_at)
        with self._db.read(caller.workspace) as session:
            return [_shown(session, row) for row in session.scalars(query).all()]

    @threaded
    def get(self, caller: Caller, id: str) -> Schedule:
        with self._db.read(caller.workspace) as session:
            return _shown(session, own_schedule(session, caller, id))

    async def preview(self, caller: Caller, wish: ScheduleWish) -> Outlook:
        plan, _ = await self._planning.draft(caller, wish)
        return Outlook(words=plan.in_words(), next=_coming(plan))

    async def add(self, caller: Caller, wish: ScheduleWish) -> Schedule:
        return await self._add(caller, await self._planning.plan(caller, wish))

    async def change(self, caller: Caller, id: str, wish: ScheduleWish) -> Schedule:
        await self.get(caller, id)
        return await self._change(caller, id, await self._planning.plan(caller, wish))

    @threaded
    def pause(self, caller: Caller, id: str) -> Schedule:
        with self._db.write(caller.workspace) as session:
            row = own_schedule(session, caller, id, to_change=True)
            row.next_at = None
            return _shown(session, row)

    @threaded
    def resume(self, caller: Caller, id: str) -> Schedule:
        with self._db.write(caller.workspace) as session:
            row = own_schedule(session, caller, id, to_change=True)
            row.next_at = row.next_at or _first_time(SchedulePlan(**row.plan))
            return _shown(session, row)

    @threaded
    def remove(self, caller: Caller, id: str) -> None:
        with self._db.write(caller.workspace) as session:
            session.delete(own_schedule(session, caller, id, to_change=True))

    @threaded
    def _add(self, caller: Caller, plan: SchedulePlan) -> Schedule:
        row = ScheduleRow(user=caller.user, plan=plan.model_dump(), next_at=_first_time(plan))
        with self._db.write(caller.workspace) as session:
            session.add(row)
            session.flush()
            return _shown(session, row)

    @threaded
    def _change(self, caller: Caller, id: str, plan: SchedulePlan) -> Schedule:
        with self._db.write(caller.workspace) as session:
            row = own_schedule(session, caller, id, to_change=True)
            if row.next_at and Timing(**row.plan) != Timing(**plan.model_dump()):
                row.next_at = _first_time(plan)
            row.plan = plan.model_dump()
            return _shown(session, row)


def _shown(session: Session, row: ScheduleRow) -> Schedule:
    plan = SchedulePlan(**row.plan)
    query = select(OccasionRow).filter_by(schedule=row.id).order_by(OccasionRow.due_at.desc())
    return Schedule(
        **dict(plan),
        id=row.id,
        is_paused=row.next_at is None,
        words=plan.in_words(),
        next=_coming(plan) if row.next_at else [],
        runs=[Occasion.model_validate(one) for one in session.scalars(query.limit(_RUNS_SHOWN))],
    )


def _first_time(plan: SchedulePlan) -> datetime:
    return next(plan.after(now()))


def _coming(plan: SchedulePlan) -> list[ComingTime]:
    def relative(time: datetime) -> dict[str, str]:
        then = plan.inputs_at(time)
        return {name: then[name] for name, given in plan.inputs.items() if then[name] != given}

    return [
        ComingTime(at=time, words=plan.spoken(time), inputs=relative(time))
        for time in islice(plan.after(now()), _TIMES_SHOWN)
    ]
