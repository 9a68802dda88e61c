"""Where a run's review stands: what was flagged, and whether the work has gone on since."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict
from dabhand.runs.schemas import Flag, Run
from dabhand.runs.tables import RunRow, own_run
from dabhand.storage.database import Database, threaded

FOLLOWS = "follows"
"""The key in a run's request that names the run whose review it goes on from."""
LEAVE_OUT = "leave_out"
"""The input through which a workflow is told what to do without."""

_LATEST = 200


@dataclass(frozen=True)
class Standing:
    run: Run
    flags: list[Flag]
    ended_at: datetime
    next: str | None

    @property
    def can_omit(self) -> bool:
        return self.run.kind == "chat" or LEAVE_OUT in self.run.request.get("inputs", {})

    def require_open(self) -> None:
        if self.run.kind == "replay":
            original = self.run.request["run"]
            raise Conflict(f"That is a replay, which decides nothing. Review the run {original}.")
        if not self.flags:
            raise Conflict("That run has nothing to review.")
        if self.next:
            raise Conflict("The work has already gone on from that review. See the later run.")


class Standings:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def of(self, caller: Caller, run: str) -> Standing:
        with self._db.read(caller.workspace) as session:
            row = own_run(session, caller, run)
            if row.ended_at is None:
                raise Conflict("That run is still going. Review it when it has ended.")
            query = select(RunRow.id, RunRow.request).filter_by(conversation=row.conversation)
            later = session.execute(query.where(RunRow.created_at >= row.created_at))
            after = next((id for id, request in later if request.get(FOLLOWS) == run), None)
            flags = [Flag.model_validate(item) for item in row.review]
            return Standing(Run.model_validate(row), flags, row.ended_at, after)

    @threaded
    def awaiting(self, caller: Caller) -> list[Run]:
        """Among recent runs, those that ended their conversation with a review. Latest first."""
        query = select(RunRow).filter_by(user=caller.user).where(RunRow.kind != "replay")
        query = query.order_by(RunRow.created_at.desc())
        last: dict[str, RunRow] = {}
        with self._db.read(caller.workspace) as session:
            for row in session.scalars(query.limit(_LATEST)):
                last.setdefault(row.conversation, row)
        stopped = (row for row in last.values() if row.status in ("review", "failed"))
        return [Run.model_validate(row) for row in stopped if row.review]
