"""What of the Library the agent may see: each skill's published version, and the switches."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session, defer

from dabhand.skills.contents import Contents
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.found import SHELVES, Found, Shelf
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import Version
from dabhand.skills.library.tables import LibraryRow, SwitchRow, VersionRow
from dabhand.storage.database import Database

_IS_APPROVED = VersionRow.approved_at.is_not(None)
_STATE = select(LibraryRow.revision, LibraryRow.is_on)
_APPROVALS = (
    select(VersionRow.shelf, VersionRow.name, VersionRow.approved_at)
    .where(_IS_APPROVED)
    .order_by(VersionRow.approved_at)
)
_CHANGED_IN_A_FOLDER = (
    select(VersionRow.name)
    .filter_by(shelf="attached")
    .group_by(VersionRow.name)
    .having(func.max(VersionRow.number) > func.max(VersionRow.number).filter(_IS_APPROVED))
)
_WHOLE = (
    select(VersionRow, SnapshotRow)
    .join(SnapshotRow, SnapshotRow.digest == VersionRow.digest)
    .options(defer(VersionRow.dossier))
)

Place = tuple[str, str]
"""A shelf, and a name on it."""


@dataclass(frozen=True)
class InLibrary(Found):
    copy: SnapshotRow
    kept: Contents
    approved_at: datetime | None = None

    def has(self, path: str) -> bool:
        return path in self.kept.files

    def read(self, path: str) -> bytes:
        return self.kept.files[path].read()

    def place_of(self, path: str) -> str:
        return f"{self.skill.name}/{path} in the Library"

    def contents(self) -> Contents:
        return self.kept


@dataclass(frozen=True, eq=False)
class Standing:
    revision: int = -1
    is_on: bool = True
    skills: Mapping[Place, InLibrary] = field(default_factory=dict)
    off: frozenset[Place] = frozenset()
    pinned: frozenset[Place] = frozenset()

    def on(self, shelf: Shelf) -> dict[str, Found]:
        return {name: found for (its, name), found in self.skills.items() if its == shelf}


class Published:
    """Each of these blocks."""

    def __init__(self, database: Database, copies: Copies) -> None:
        self._db = database
        self._copies = copies
        self._known: dict[str, Standing] = {}
        self._reading = threading.Lock()

    def standing(self, workspace: str) -> Standing:
        """Every tool call asks, so it is the same object until something has changed."""
        with self._db.read(workspace) as session:
            revision, is_on = session.execute(_STATE).one_or_none() or (0, True)
        if (known := self._known.get(workspace)) and known.revision >= revision:
            return known
        with self._reading, self._db.read(workspace) as session:
            if (known := self._known.get(workspace, Standing())).revision < revision:
                switches = session.scalars(select(SwitchRow)).all()
                self._known[workspace] = Standing(
                    revision,
                    is_on,
                    self._skills(session, known.skills),
                    off=frozenset((one.shelf, one.name) for one in switches if one.is_off),
                    pinned=frozenset((one.shelf, one.name) for one in switches if one.is_pinned),
                )
            return self._known[workspace]

    def grants_of(self, workspace: str, copy: SnapshotRow) -> Grants | None:
        """None once its approval has been withdrawn, or it has been removed."""
        query = (
            select(VersionRow.shelf, VersionRow.grants)
            .filter_by(name=copy.name, digest=copy.digest)
            .where(_IS_APPROVED)
            .order_by(VersionRow.approved_at)
        )
        with self._db.read(workspace) as session:
            given = dict(session.execute(query).tuples().all())
        return next((Grants.model_validate(given[one]) for one in SHELVES if one in given), None)

    def is_a_strangers(self, workspace: str, name: str, digest: str) -> bool:
        query = select(VersionRow).filter_by(name=name, digest=digest)
        with self._db.read(workspace) as session:
            rows = session.scalars(query.options(defer(VersionRow.dossier)))
            return any(Version.model_validate(row).source != "written" for row in rows)

    def waiting(self, workspace: str, name: str) -> Version | None:
        """The newest of that name, for saying why it cannot be used."""
        query = select(VersionRow).filter_by(name=name).order_by(VersionRow.imported_at.desc())
        with self._db.read(workspace) as session:
            row = session.scalar(query.limit(1))
            return Version.model_validate(row) if row else None

    def _skills(self, session: Session, known: Mapping[Place, InLibrary]) -> dict[Place, InLibrary]:
        """A skill is read again only when its approval has changed."""
        latest = {(shelf, name): at for shelf, name, at in session.execute(_APPROVALS)}
        for name in session.scalars(_CHANGED_IN_A_FOLDER):
            del latest["attached", name]
        skills = {place: it for place, it in known.items() if latest.get(place) == it.approved_at}
        if times := [at for place, at in latest.items() if at and place not in skills]:
            for row, copy in session.execute(_WHOLE.where(VersionRow.approved_at >= min(times))):
                if latest.get(place := (row.shelf, row.name)) == row.approved_at:
                    skills[place] = self._found(Version.model_validate(row), copy)
        return skills

    def _found(self, version: Version, copy: SnapshotRow) -> InLibrary:
        snapshot, label = self._copies.open(copy, version.grants), version.label
        return InLibrary(
            snapshot.skill,
            copy,
            snapshot.contents,
            version.approved_at,
            original_name=label.original_name,
            origin=label.origin.name if label.origin else None,
        )
