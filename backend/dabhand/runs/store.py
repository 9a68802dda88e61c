"""The rows of runs and of their events."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from ag_ui.core import BaseEvent, RunErrorEvent, RunFinishedEvent
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.conversations.turns import Turn, close_turn, open_turn
from dabhand.errors import NotFound
from dabhand.runs.schemas import UNFINISHED, Ending, ReviewItem, Run, Status
from dabhand.runs.tables import EventRow, RunRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import new_id, now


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
    ) -> str:
        run = new_id()
        with self._db.write(caller.workspace) as session:
            open_turn(session, caller, conversation, turn, run)
            session.add(
                RunRow(
                    id=run,
                    conversation=conversation,
                    user=caller.user,
                    kind=kind,
                    request=request,
                    today=today,
                    time_zone=time_zone,
                )
            )
        return run

    @threaded
    def row(self, workspace: str, run: str) -> RunRow:
        with self._db.read(workspace) as session:
            return session.get_one(RunRow, run)

    @threaded
    def get(self, caller: Caller, run: str) -> Run:
        with self._db.read(caller.workspace) as session:
            row = session.scalar(select(RunRow).filter_by(id=run, user=caller.user))
        if row is None:
            raise NotFound("There is no such run.")
        return Run.model_validate(row)

    @threaded
    def unfinished(self, workspace: str) -> list[str]:
        query = select(RunRow.id).where(RunRow.status.in_(UNFINISHED)).order_by(RunRow.created_at)
        with self._db.read(workspace) as session:
            return list(session.scalars(query))

    @threaded
    def under_way(self, caller: Caller) -> list[Run]:
        query = select(RunRow).where(RunRow.user == caller.user, RunRow.status.in_(UNFINISHED))
        with self._db.read(caller.workspace) as session:
            return list(map(Run.model_validate, session.scalars(query.order_by(RunRow.created_at))))

    @threaded
    def begin(self, workspace: str, run: str) -> bool:
        """Mark it as running. False if it was stopped while it was queued."""
        with self._db.write(workspace) as session:
            row = session.get_one(RunRow, run)
            if row.status == "queued":
                row.status = "running"
            return row.status in UNFINISHED

    @threaded
    def finish(self, workspace: str, run: str, ending: Ending) -> None:
        """The status, the reply and the log's last event are written together or not at all."""
        with self._db.write(workspace) as session:
            row = session.get_one(RunRow, run)
            if row.status not in UNFINISHED:
                return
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
            _append(session, run, [last])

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
    def count_tokens(self, workspace: str, run: str, sent: int, received: int, cached: int) -> None:
        with self._db.write(workspace) as session:
            session.execute(
                update(RunRow)
                .filter_by(id=run)
                .values(
                    input_tokens=RunRow.input_tokens + sent,
                    output_tokens=RunRow.output_tokens + received,
                    cached_tokens=RunRow.cached_tokens + cached,
                )
            )

    @threaded
    def append(self, workspace: str, run: str, events: Sequence[BaseEvent]) -> None:
        with self._db.write(workspace) as session:
            _append(session, run, events)

    @threaded
    def events(self, workspace: str, run: str, after: int) -> tuple[list[tuple[int, str]], bool]:
        """The numbered events past `after`, and whether they are the last."""
        query = select(EventRow.number, EventRow.data).where(
            EventRow.run == run, EventRow.number > after
        )
        with self._db.read(workspace) as session:
            ended = session.scalar(select(RunRow.status).filter_by(id=run)) not in UNFINISHED
            rows = session.execute(query.order_by(EventRow.number))
            return [(number, data) for number, data in rows], ended


def _append(session: Session, run: str, events: Sequence[BaseEvent]) -> None:
    last = session.scalar(select(func.max(EventRow.number)).where(EventRow.run == run)) or 0
    session.add_all(
        EventRow(run=run, number=n, data=event.model_dump_json(by_alias=True, exclude_none=True))
        for n, event in enumerate(events, last + 1)
    )


def _status(ending: Ending, row: RunRow) -> Status:
    if ending.cancelled:
        return "cancelled"
    if ending.error:
        return "failed"
    return "review" if row.review else "done"
