"""Switching skills off, and pinning them to every prompt."""

from dabhand.accounts.caller import Caller, Grant
from dabhand.skills.found import Shelf
from dabhand.skills.library.tables import SwitchRow, revise
from dabhand.storage.database import Database, threaded
from dabhand.text import Body


class Switching(Body):
    """What is left out stays as it is."""

    is_off: bool | None = None
    is_pinned: bool | None = None


class Switches:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def set(self, caller: Caller, shelf: Shelf, name: str, switching: Switching) -> None:
        caller.require(Grant.PUBLISH_SKILLS)
        changed = switching.model_dump(exclude_none=True)
        with self._db.write(caller.workspace) as session:
            session.merge(SwitchRow(workspace=caller.workspace, shelf=shelf, name=name, **changed))
            revise(session)

    @threaded
    def set_all(self, caller: Caller, is_on: bool) -> None:
        caller.require(Grant.MANAGE_TOOLS)
        with self._db.write(caller.workspace) as session:
            revise(session).is_on = is_on
