"""The rows of runs and of their events."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from ag_ui.core import BaseEvent, RunErrorEvent, RunFinishedEvent, RunStartedEvent
from sqlalchemy import and_, bindparam, func, insert, select, update
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.conversations.turns import Turn, close_turn, open_turn
from dabhand.runs.schemas import UNFINISHED, Ending, ReviewItem, Run, Status, Tokens
from dabhand.runs.tables import EventRow, RunRow, own_run
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import new_id, now

Numbered = list[tuple[int, str]]
"""Events, as the JSON that is sent."""

# These run for each batch of tokens, and building a statement costs more than running it.
_THE_RUN = (
    update(RunRow).where(RunRow.id == bindparam("of")).execution_options(synchronize_session=False)
)
_BEGIN = _THE_RUN.where(RunRow.status == "queued").values(status="running")
_ADD_EVENT = insert(EventRow)
_LAST_NUMBER = select(func.max(EventRow.number)).where(EventRow.run == bindparam("of"))
_STATUS_AND_EVENTS = (
    select(RunRow.status, EventRow.number, EventRow.data)
    .outerjoin(EventRow, and_(EventRow.run == RunRow.id, EventRow.number > bindparam("after")))
    .where(RunRow.id == bindparam("of"))
    .order_by(EventRow.number)
)


class RunStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def create(
        self,
        caller: Caller,
        conversation: str,
        *,
        turn: Turn,
        kind: str,
        request: dict[str, Any],
        today: date,
        time_zone: str,
        id: str | None = None,
    ) -> RunRow:
        row = RunRow(
            id=id or new_id(),
            conversation=conversation,
            user=caller.user,
            kind=kind,
            request=request,
            today=today,
            time_zone=time_zone,
        )
        with self._db.write(caller.workspace) as session:
            open_turn(session, caller, conversation, turn, row.id)
            session.add(row)
        return row

    @threaded
    def get(self, caller: Caller, run: str) -> Run:
        with self._db.read(caller.workspace) as session:
            return Run.model_validate(own_run(session, caller, run))

    @threaded
    def unfinished(self, workspace: str) -> list[RunRow]:
        query = select(RunRow).where(RunRow.status.in_(UNFINISHED)).order_by(RunRow.created_at)
        with self._db.read(workspace) as session:
            return list(session.scalars(query))

    @threaded
    def under_way(self, caller: Caller) -> list[Run]:
        query = select(RunRow).where(RunRow.user == caller.user, RunRow.status.in_(UNFINISHED))
        with self._db.read(caller.workspace) as session:
            return list(map(Run.model_validate, session.scalars(query.order_by(RunRow.created_at))))

    @threaded
    def finish(self, workspace: str, run: str, ending: Ending) -> RunRow | None:
        """The status, the reply and the log's last event are written together or not at all.

        None if it had ended already.
        """
        with self._db.write(workspace) as session:
            row = session.get_one(RunRow, run)
            if row.status not in UNFINISHED:
                return None
            row.status = _status(ending, row)
            row.answer = ending.error or ending.answer
            row.outputs, row.error, row.ended_at = ending.outputs, ending.error, now()
            close_turn(session, run, row.answer)
            result = Run.model_validate(row).model_dump(mode="json")
            tokens = {name: count for name, count in result.items() if name.endswith("_tokens")}
            last: BaseEvent = (
                RunErrorEvent(message=ending.error, metadata=tokens)
                if ending.error
                else RunFinishedEvent(thread_id=row.conversation, run_id=run, result=result)
            )
            _append(session, workspace, run, [last])
        return row

    @threaded
    def set_review(
        self,
        workspace: str,
        run: str,
        by: str,
        items: Sequence[ReviewItem],
        cleared: Collection[str],
    ) -> None:
        with self._db.write(workspace) as session:
            if row := session.get(RunRow, run):
                kept = [old for old in row.review if old["by"] != by and old["file"] not in cleared]
                row.review = kept + [{**item.model_dump(), "by": by} for item in items]

    @threaded
    def append(
        self, workspace: str, run: str, events: Sequence[BaseEvent], tokens: Tokens | None
    ) -> Numbered:
        """A run is `running` from when its log says that it has started."""
        with self._db.write(workspace) as session:
            if events and isinstance(events[0], RunStartedEvent):
                session.execute(_BEGIN, {"of": run})
            if tokens:
                session.execute(_THE_RUN, {"of": run, **vars(tokens)})
            return _append(session, workspace, run, events) if events else []

    @threaded
    def events(self, workspace: str, run: str, after: int) -> tuple[Numbered, bool]:
        """The numbered events past `after`, and whether they are the last."""
        with self._db.read(workspace) as session:
            rows = session.execute(_STATUS_AND_EVENTS, {"of": run, "after": after}).all()
        ended = not rows or rows[0].status not in UNFINISHED
        return [(number, data) for _, number, data in rows if number], ended


def _append(session: Session, workspace: str, run: str, events: Sequence[BaseEvent]) -> Numbered:
    last = session.scalar(_LAST_NUMBER, {"of": run}) or 0
    texts = (event.model_dump_json(by_alias=True, exclude_none=True) for event in events)
    numbered = list(enumerate(texts, last + 1))
    rows = [{"workspace": workspace, "run": run, "number": n, "data": d} for n, d in numbered]
    session.connection().execute(_ADD_EVENT, rows)
    return numbered


def _status(ending: Ending, row: RunRow) -> Status:
    if ending.cancelled:
        return "cancelled"
    if ending.error:
        return "failed"
    return "review" if row.review else "done"
