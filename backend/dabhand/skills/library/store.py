"""Keeping skills' versions. None is ever changed once it is approved."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session, defer

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.found import Shelf
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import Dossier, History, Label, Version
from dabhand.skills.library.tables import SwitchRow, VersionRow, revise
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now


@dataclass(frozen=True)
class Arrival:
    copy: SnapshotRow
    label: Label
    dossier: Dossier
    shelf: Shelf = "library"


Listener = Callable[[str, Shelf, str], Awaitable[None]]
"""Told the workspace, shelf and name of a skill whose published version may have changed."""


class Versions:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._listeners: list[Listener] = []

    def on_change(self, listener: Listener) -> None:
        """It hears of what a person decides about one skill, and not of `add`."""
        self._listeners.append(listener)

    @threaded
    def everywhere(self, workspace: str, **matching: str) -> list[History]:
        with self._db.read(workspace) as session:
            return _histories(session, **matching)

    async def histories(self, workspace: str, shelf: Shelf = "library") -> dict[str, History]:
        return {one.newest.name: one for one in await self.everywhere(workspace, shelf=shelf)}

    async def history(self, workspace: str, name: str, shelf: Shelf = "library") -> History | None:
        return next(iter(await self.everywhere(workspace, shelf=shelf, name=name)), None)

    @threaded
    def open(self, workspace: str, version: Version) -> tuple[SnapshotRow, Dossier]:
        with self._db.read(workspace) as session:
            row = _row_of(session, version)
            copy = session.get_one(SnapshotRow, (workspace, version.digest))
            return copy, Dossier.model_validate(row.dossier)

    @threaded
    def copy(self, workspace: str, digest: str) -> SnapshotRow:
        with self._db.read(workspace) as session:
            return session.get_one(SnapshotRow, (workspace, digest))

    @threaded
    def add(self, caller: Caller, arrivals: Sequence[Arrival], grants: Grants | None) -> list[int]:
        """Gives the number of each. With `grants` they are published too."""
        with self._db.write(caller.workspace) as session:
            if any(grants or one.shelf == "attached" for one in arrivals):
                revise(session)
            return [_add(session, caller, arrival, grants).number for arrival in arrivals]

    async def follow(
        self,
        caller: Caller,
        arrival: Arrival,
        base: str | None,
        grants: Grants | None = None,
        override: str | None = None,
    ) -> Version:
        """Add one version. Unless it is the first, `base` must name the newest or the current."""
        version = await self._follow(caller, arrival, base, grants, override)
        if grants:
            await self._tell(caller.workspace, version)
        return version

    @threaded
    def amend(self, workspace: str, version: Version, copy: SnapshotRow) -> None:
        """Give another copy to a version that no one has approved."""
        copy.workspace = workspace
        with self._db.write(workspace) as session:
            if (row := _row_of(session, version)).approved_at:
                raise Conflict(
                    f"The skill {version.name} has just been approved. Look at it again."
                )
            row.digest = session.merge(copy).digest

    @threaded
    def note(self, workspace: str, version: Version, **learned: Any) -> None:
        """Add what was learned of its files, which holds even if its packages were amended."""
        with self._db.write(workspace) as session:
            row = _row_of(session, version, by="imported_at")
            dossier = Dossier.model_validate(row.dossier).model_copy(update=learned)
            row.dossier = dossier.model_dump(mode="json")
            if dossier.opinion and any(one.severity == "high" for one in dossier.opinion.findings):
                row.label = {**row.label, "gravest": "high"}

    @threaded
    def make_draft(self, workspace: str, version: Version) -> None:
        """It leaves quarantine. It keeps its origin, so is never granted what it declares."""
        with self._db.write(workspace) as session:
            row = _row_of(session, version)
            row.label = {**row.label, "is_written": True}

    async def approve(self, caller: Caller, version: Version, grants: Grants) -> None:
        await self._revise(
            caller.workspace, lambda it: _approve(_row_of(it, version), caller, grants)
        )
        await self._tell(caller.workspace, version)

    async def withdraw(self, workspace: str, version: Version) -> None:
        """Of every version of that skill."""
        cleared = dict.fromkeys(("grants", "approved_by", "approved_at"))
        change = (
            update(VersionRow).filter_by(shelf=version.shelf, name=version.name).values(cleared)
        )
        await self._revise(workspace, lambda session: session.execute(change))
        await self._tell(workspace, version)

    async def remove(self, workspace: str, versions: Sequence[Version]) -> None:
        """Their copies stay, since past runs name them."""
        await self._revise(workspace, lambda session: _remove(session, versions))
        for version in {one.key: one for one in versions}.values():
            await self._tell(workspace, version)

    @threaded
    def _follow(
        self,
        caller: Caller,
        arrival: Arrival,
        base: str | None,
        grants: Grants | None,
        why: str | None,
    ) -> Version:
        with self._db.write(caller.workspace) as session:
            for history in _histories(session, shelf=arrival.shelf, name=arrival.copy.name):
                if base not in (history.newest.digest, history.current.digest):
                    raise Conflict(_overtaken(history.newest, base))
            row = _add(session, caller, arrival, grants)
            if grants:
                row.override = why
                revise(session)
        return Version.model_validate(row)

    @threaded
    def _revise(self, workspace: str, change: Callable[[Session], object]) -> None:
        with self._db.write(workspace) as session:
            change(session)
            revise(session)

    async def _tell(self, workspace: str, version: Version) -> None:
        for listener in self._listeners:
            await listener(workspace, version.shelf, version.name)


def _histories(session: Session, **matching: str) -> list[History]:
    query = select(VersionRow).options(defer(VersionRow.dossier)).filter_by(**matching)
    in_order = query.order_by(VersionRow.name, VersionRow.shelf, VersionRow.number)
    versions = map(Version.model_validate, session.scalars(in_order))
    return [History(list(some)) for _, some in groupby(versions, key=lambda one: one.key)]


def _overtaken(newest: Version, base: str | None) -> str:
    if base is None:
        return f"The Library already has a skill called {newest.name}. Choose another name."
    return (
        f"{newest.label.title} was saved elsewhere, as version {newest.number}, while you worked "
        "on it. Nothing was overwritten. Bring in those changes, then save again."
    )


def _remove(session: Session, versions: Sequence[Version]) -> None:
    for version in versions:
        place = {"shelf": version.shelf, "name": version.name}
        session.execute(delete(VersionRow).filter_by(**place, number=version.number))
        if not session.scalar(select(VersionRow.number).filter_by(**place).limit(1)):
            session.execute(delete(SwitchRow).filter_by(**place))


def _row_of(session: Session, version: Version, by: str = "digest") -> VersionRow:
    """A number alone will not do: it is used again after a removal."""
    same = version.model_dump(include={"shelf", "name", "number", by})
    if row := session.scalar(select(VersionRow).filter_by(**same)):
        return row
    raise Conflict(f"The skill {version.name} has just changed. Look at it again.")


def _add(session: Session, caller: Caller, arrival: Arrival, grants: Grants | None) -> VersionRow:
    copy = arrival.copy
    copy.workspace = caller.workspace
    session.merge(copy)
    last = select(func.max(VersionRow.number)).filter_by(shelf=arrival.shelf, name=copy.name)
    row = VersionRow(
        shelf=arrival.shelf,
        name=copy.name,
        number=(session.scalar(last) or 0) + 1,
        digest=copy.digest,
        label=arrival.label.model_dump(mode="json"),
        dossier=arrival.dossier.model_dump(mode="json"),
        imported_by=caller.user,
    )
    if grants:
        _approve(row, caller, grants)
    session.add(row)
    return row


def _approve(row: VersionRow, caller: Caller, grants: Grants) -> None:
    given = Grants() if row.shelf == "learned" else grants
    row.grants, row.approved_by, row.approved_at = given.model_dump(mode="json"), caller.user, now()
