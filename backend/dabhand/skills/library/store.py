"""Keeping imported skills' versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session, defer

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import Dossier, History, Label, Version
from dabhand.skills.library.tables import VersionRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import now


@dataclass(frozen=True)
class Arrival:
    copy: SnapshotRow
    label: Label
    dossier: Dossier


class Versions:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def histories(self, workspace: str, **matching: str) -> dict[str, History]:
        query = select(VersionRow).options(defer(VersionRow.dossier)).filter_by(**matching)
        with self._db.read(workspace) as session:
            rows = session.scalars(query.order_by(VersionRow.name, VersionRow.number))
            by_name = groupby(map(Version.model_validate, rows), key=lambda one: one.name)
            return {name: History(list(versions)) for name, versions in by_name}

    async def history(self, workspace: str, name: str) -> History | None:
        return (await self.histories(workspace, name=name)).get(name)

    @threaded
    def open(self, workspace: str, version: Version) -> tuple[SnapshotRow, Dossier]:
        with self._db.read(workspace) as session:
            row = _row_of(session, version)
            copy = session.get_one(SnapshotRow, (workspace, version.digest))
            return copy, Dossier.model_validate(row.dossier)

    @threaded
    def add(self, caller: Caller, arrivals: Sequence[Arrival], grants: Grants | None) -> list[int]:
        """Gives the number of each. With `grants` they are published too."""
        with self._db.write(caller.workspace) as session:
            return [_add(session, caller, arrival, grants) for arrival in arrivals]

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
    def approve(self, caller: Caller, version: Version, grants: Grants) -> None:
        with self._db.write(caller.workspace) as session:
            _approve(_row_of(session, version), caller, grants)

    @threaded
    def withdraw(self, workspace: str, name: str) -> None:
        cleared = dict.fromkeys(("grants", "approved_by", "approved_at"))
        with self._db.write(workspace) as session:
            session.execute(update(VersionRow).filter_by(name=name).values(cleared))

    @threaded
    def remove(self, workspace: str, versions: Sequence[Version]) -> None:
        """Their copies stay, since past runs name them."""
        with self._db.write(workspace) as session:
            for one in versions:
                session.execute(delete(VersionRow).filter_by(name=one.name, number=one.number))


def _row_of(session: Session, version: Version, by: str = "digest") -> VersionRow:
    """A number alone will not do: it is used again after a removal."""
    same = version.model_dump(include={"name", "number", by})
    if row := session.scalar(select(VersionRow).filter_by(**same)):
        return row
    raise Conflict(f"The skill {version.name} has just changed. Look at it again.")


def _add(session: Session, caller: Caller, arrival: Arrival, grants: Grants | None) -> int:
    copy = arrival.copy
    copy.workspace = caller.workspace
    session.merge(copy)
    last = session.scalar(select(func.max(VersionRow.number)).where(VersionRow.name == copy.name))
    row = VersionRow(
        name=copy.name,
        number=(last or 0) + 1,
        digest=copy.digest,
        label=arrival.label.model_dump(mode="json"),
        dossier=arrival.dossier.model_dump(mode="json"),
        imported_by=caller.user,
    )
    if grants:
        _approve(row, caller, grants)
    session.add(row)
    return row.number


def _approve(row: VersionRow, caller: Caller, grants: Grants) -> None:
    row.grants, row.approved_by, row.approved_at = (
        grants.model_dump(mode="json"),
        caller.user,
        now(),
    )
