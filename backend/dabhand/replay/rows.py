"""The rows that a replay begins with: those of earlier turns that tracing a figure consults."""

from typing import Any, TypeVar

from sqlalchemy import inspect, select, update

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import MessageRow
from dabhand.figures.extraction.tables import ReadingRow
from dabhand.figures.handing.tables import DeliveryRow
from dabhand.replay.recording import REPLAY, Recording
from dabhand.runs.context import RunContext
from dabhand.runs.tables import RunRow
from dabhand.sandbox.made import MadeRow
from dabhand.skills.uses import UseRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row, new_id
from dabhand.tools.records import CallRow

R = TypeVar("R", bound=Row)


class ReplayRows:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def copy_earlier(self, run: RunContext, recording: Recording) -> None:
        original, here = recording.run, {"conversation": run.conversation}
        began = recording.began
        last_began = recording.calls[-1].started_at if recording.calls else began
        with self._db.write(run.caller.workspace) as session:

            def rows(table: type[R], *conditions: Any) -> list[R]:
                query = select(table).filter_by(conversation=original.conversation)
                return list(session.scalars(query.where(*conditions)))

            # The message that the run answers is there already, as the replay's own.
            is_said = MessageRow.role == "user", MessageRow.id != recording.reply.parent
            said = rows(MessageRow, *is_said, MessageRow.created_at <= last_began)
            calls = rows(CallRow, CallRow.started_at < began)
            handed = rows(DeliveryRow, DeliveryRow.created_at < began)
            session.add_all(
                [
                    *(_copy(one, **here, id=new_id(), parent=None) for one in said),
                    *(_copy(one, **here, run=f"{run.id} {one.run}") for one in calls),
                    *(_copy(one, **here, id=new_id(), run="", is_shown=False) for one in handed),
                    *(_copy(one, **here) for one in [*rows(MadeRow), *rows(ReadingRow)]),
                    *(
                        _copy(one, **here, run=run.id)
                        for one in rows(UseRow, UseRow.run == original.id)
                    ),
                ]
            )

    @threaded
    def withhold_files(self, run: RunContext) -> None:
        with self._db.write(run.caller.workspace) as session:
            session.execute(update(DeliveryRow).filter_by(run=run.id).values(is_shown=False))

    @threaded
    def replaying(self, caller: Caller, conversation: str) -> list[str]:
        """The conversations of the replays of this one's runs."""
        runs = select(RunRow.id).filter_by(conversation=conversation)
        replays = select(RunRow.conversation).filter_by(kind=REPLAY, user=caller.user)
        with self._db.read(caller.workspace) as session:
            ids = set(session.scalars(runs))
            return list(session.scalars(replays.where(RunRow.request["run"].as_string().in_(ids))))


def _copy(row: R, **changed: Any) -> R:
    values = {column.key: getattr(row, column.key) for column in inspect(type(row)).column_attrs}
    return type(row)(**values | changed)
