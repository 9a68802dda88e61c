"""All that is on record of a run, and of its conversation."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import File
from dabhand.conversations.journal import ChangeRow
from dabhand.conversations.tables import MessageRow
from dabhand.figures.handing.checked import Traced
from dabhand.figures.handing.tables import DeliveryRow
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.tables import FigureRow
from dabhand.registry.tables import UseRow as ModuleUseRow
from dabhand.runs.tables import EventRow, RunRow, own_run
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.uses import UseRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now
from dabhand.tools.records import CallRow, Record

REPLAY = "replay"
"""A kind of run. Its request has the `run` that it repeats, and that run's `kind`."""


@dataclass(frozen=True)
class Recording:
    run: RunRow
    original: RunRow
    """The run that it replays, or else itself."""
    asked: str
    reply: MessageRow
    calls: Sequence[CallRow]
    """In the order that they began, without their secrets."""
    changes: Sequence[ChangeRow]
    figures: dict[str, Figure]
    """The whole ledger, later turns' too."""
    entered_at: Sequence[datetime]
    """When each of the figures joined the ledger."""
    deliveries: Sequence[DeliveryRow]
    in_answer: Sequence[Traced]
    skills: dict[str, SnapshotRow]
    """By the name that each was asked for."""
    modules: dict[str, str]
    """By call: the version of the Python tool that it ran."""

    @property
    def began(self) -> datetime:
        """Its work, that is. It may have waited for its turn."""
        return self.calls[0].started_at if self.calls else self.ended

    @property
    def ended(self) -> datetime:
        return self.run.ended_at or now()

    @property
    def is_whole(self) -> bool:
        """Calls from before there were tapes have less on record."""
        return all(call.tape is not None for call in self.calls if call.ended_at)

    @cached_property
    def changes_by(self) -> Mapping[str | None, Sequence[ChangeRow]]:
        """Under each of its calls' ids, and under None those that it did not make."""
        grouped = defaultdict(list)
        for change in self.changes:
            grouped[change.call if change.run == self.run.id else None].append(change)
        return dict(grouped)

    @property
    def handed(self) -> dict[str, DeliveryRow]:
        """The last version of each file that the user was given."""
        return {one.path: one for one in self.deliveries if one.is_shown}


def end_of(call: CallRow | Record) -> datetime:
    return call.ended_at or call.started_at


def files_after(changes: Iterable[ChangeRow]) -> dict[str, File]:
    files: dict[str, File] = {}
    for change in changes:
        origin: Any = change.origin
        for path in change.removed:
            files.pop(path, None)
        files |= {path: File(path, blob, origin) for path, blob in change.written.items()}
    return files


class Recordings:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def of(self, caller: Caller, run: str) -> Recording:
        with self._db.read(caller.workspace) as session:
            row = own_run(session, caller, run)
            original = own_run(session, caller, row.request["run"]) if row.kind == REPLAY else row
            here, end = {"conversation": row.conversation}, row.ended_at or now()
            calls = select(CallRow).filter_by(run=run).order_by(CallRow.started_at, CallRow.id)
            changes = select(ChangeRow).filter_by(**here).where(ChangeRow.at <= end)
            ledger = select(FigureRow).filter_by(**here).order_by(FigureRow.number)
            rows = session.scalars(ledger).all()
            handed = select(DeliveryRow).filter_by(run=run).order_by(DeliveryRow.created_at)
            used = select(UseRow.asked_for, SnapshotRow).join(
                SnapshotRow, SnapshotRow.digest == UseRow.digest
            )
            reply = session.scalars(select(MessageRow).filter_by(run=original.id)).one()
            return Recording(
                run=row,
                original=original,
                asked=session.get_one(MessageRow, reply.parent).text,
                reply=reply,
                calls=session.scalars(calls).all(),
                changes=session.scalars(changes.order_by(ChangeRow.at)).all(),
                figures={one.id: one for one in map(Figure.model_validate, rows)},
                entered_at=[one.recorded_at for one in rows],
                deliveries=session.scalars(handed).all(),
                in_answer=_in_answer(session, run),
                skills=dict(session.execute(used.where(UseRow.run == run)).tuples().all()),
                modules={
                    one.call: one.version
                    for one in session.scalars(select(ModuleUseRow).filter_by(run=run))
                },
            )


def _in_answer(session: Session, run: str) -> list[Traced]:
    is_card = EventRow.data.contains('"activityType":"figures"')
    cards = select(EventRow.data).filter_by(run=run).where(is_card).order_by(EventRow.number.desc())
    last = session.scalar(cards.limit(1))
    return [*map(Traced.model_validate, json.loads(last)["content"]["traced"])] if last else []
