"""A run's log: the gate's records, in the order that the calls began."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from dabhand.accounts.caller import Caller
from dabhand.errors import NotFound
from dabhand.runs.tables import QuestionRow, own_run
from dabhand.runs.usage import Usage
from dabhand.storage.database import Database, threaded
from dabhand.tools.records import CallRow, Halt, Record, Records

_BULKY = (
    CallRow.arguments,
    CallRow.edited,
    CallRow.result,
    CallRow.kept,
    CallRow.sealed,
    CallRow.tape,
)


class Wait(BaseModel):
    """For a person."""

    started_at: datetime
    ended_at: datetime | None


class LogEntry(BaseModel):
    """A call, with its secrets removed."""

    id: str
    tool: str
    title: str
    arguments: dict[str, Any] | None
    """Those that it ran with, if a person edited them."""
    started_at: datetime
    ended_at: datetime | None
    result: Any
    error: str | None
    """There may be a result too, as when code fails."""
    halt: Halt | None
    """Set if the error was no fault of the tool's."""
    usage: Usage
    waits: list[Wait] = []


def entry_of(row: CallRow, *, brief: bool = False) -> LogEntry:
    return LogEntry(
        id=row.id,
        tool=row.tool,
        title=row.title or f"Using {row.tool.replace('_', ' ')}",
        arguments=None if brief else row.arguments if row.edited is None else row.edited,
        started_at=row.started_at,
        ended_at=row.ended_at,
        result=None if brief else row.result,
        error=row.error or row.failure,
        halt=row.halt,
        usage=Usage.model_validate(row.usage or {}),
    )


class Log:
    def __init__(self, database: Database, records: Records) -> None:
        self._db = database
        self._records = records

    @threaded
    def entries(
        self, caller: Caller, run: str, *, call: str | None = None, brief: bool = False
    ) -> list[LogEntry]:
        """All, or that of one `call`. A `brief` one has no arguments and no result."""
        query = select(CallRow).filter_by(run=run).order_by(CallRow.started_at, CallRow.id)
        query = query if call is None else query.filter_by(id=call)
        with self._db.read(caller.workspace) as session:
            own_run(session, caller, run)
            rows = session.scalars(query.options(*map(defer, _BULKY if brief else ())))
            entries, waits = [entry_of(row, brief=brief) for row in rows], _waits(session, run)
        if call is not None and not entries:
            raise NotFound("That run made no such call.")
        for entry in entries:
            entry.waits = [
                Wait(started_at=asked.asked_at, ended_at=asked.answered_at or entry.ended_at)
                for asked in waits[entry.id]
            ]
        return entries

    @threaded
    def calls(self, caller: Caller, run: str) -> list[Record]:
        """Secrets and all, so never to be shown."""
        query = select(CallRow).filter_by(run=run).order_by(CallRow.started_at, CallRow.id)
        with self._db.read(caller.workspace) as session:
            own_run(session, caller, run)
            return [self._records.whole(row) for row in session.scalars(query)]


def _waits(session: Session, run: str) -> dict[str, list[QuestionRow]]:
    by_call = defaultdict(list)
    for row in session.scalars(select(QuestionRow).filter_by(run=run).order_by("asked_at")):
        by_call[row.content["call"]].append(row)
    return by_call
