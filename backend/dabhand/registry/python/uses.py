"""Which version of which tool each call ran."""

from typing import NamedTuple

from dabhand.accounts.caller import Caller
from dabhand.registry.tables import UseRow
from dabhand.storage.database import Database, threaded
from dabhand.tools.call import Call


class Use(NamedTuple):
    tool: str
    origin: str
    version: str


class Uses:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def note(self, call: Call, use: Use) -> None:
        run = call.run
        row = UseRow(conversation=run.conversation, run=run.id, call=call.id, **use._asdict())
        with self._db.write(run.caller.workspace) as session:
            session.merge(row)

    @threaded
    def of(self, caller: Caller, run: str, call: str) -> Use | None:
        with self._db.read(caller.workspace) as session:
            row = session.get(UseRow, {"run": run, "call": call})
        return Use(row.tool, row.origin, row.version) if row else None
