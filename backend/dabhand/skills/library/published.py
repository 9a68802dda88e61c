"""The imported skills that the agent may see: those that a person has approved."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import defer

from dabhand.skills.contents import Contents
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.found import Found
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import Version
from dabhand.skills.library.tables import VersionRow
from dabhand.storage.database import Database

_IS_APPROVED = VersionRow.approved_at.is_not(None)
_STAMP = select(func.count(VersionRow.name), func.max(VersionRow.approved_at)).where(_IS_APPROVED)
"""Any approval, withdrawal or removal changes this."""
_APPROVALS = (
    select(VersionRow.name, VersionRow.approved_at)
    .where(_IS_APPROVED)
    .order_by(VersionRow.approved_at)
)
_WHOLE = (
    select(VersionRow, SnapshotRow)
    .join(SnapshotRow, SnapshotRow.digest == VersionRow.digest)
    .options(defer(VersionRow.dossier))
)


@dataclass(frozen=True)
class InLibrary(Found):
    copy: SnapshotRow
    kept: Contents
    approved_at: datetime | None

    def has(self, path: str) -> bool:
        return path in self.kept.files

    def read(self, path: str) -> bytes:
        return self.kept.files[path].read()

    def place_of(self, path: str) -> str:
        return f"{self.skill.name}/{path} in the Library"

    def contents(self) -> Contents:
        return self.kept


class Published:
    """Each of these blocks."""

    def __init__(self, database: Database, copies: Copies) -> None:
        self._db = database
        self._copies = copies
        self._known: dict[str, tuple[object, dict[str, InLibrary]]] = {}

    def all(self, workspace: str) -> dict[str, InLibrary]:
        """Every tool call asks, so a skill is read again only when its approval has changed."""
        known_stamp, known = self._known.get(workspace, (None, {}))
        with self._db.read(workspace) as session:
            if (stamp := tuple(session.execute(_STAMP).one())) == known_stamp:
                return known
            latest = dict(session.execute(_APPROVALS).tuples().all())
            skills = {name: it for name, it in known.items() if latest.get(name) == it.approved_at}
            if times := [at for name, at in latest.items() if at and name not in skills]:
                for row, copy in session.execute(
                    _WHOLE.where(VersionRow.approved_at >= min(times))
                ):
                    if latest.get(row.name) == row.approved_at:
                        skills[row.name] = self._found(Version.model_validate(row), copy)
        self._known[workspace] = stamp, skills
        return skills

    def grants_of(self, workspace: str, copy: SnapshotRow) -> Grants | None:
        """None once its approval has been withdrawn, or it has been removed."""
        query = select(VersionRow.grants).filter_by(name=copy.name, digest=copy.digest)
        with self._db.read(workspace) as session:
            given = session.scalar(
                query.where(_IS_APPROVED).order_by(VersionRow.approved_at.desc())
            )
        return None if given is None else Grants.model_validate(given)

    def knows(self, workspace: str, name: str) -> bool:
        with self._db.read(workspace) as session:
            return bool(session.scalar(select(VersionRow.number).filter_by(name=name).limit(1)))

    def _found(self, version: Version, copy: SnapshotRow) -> InLibrary:
        snapshot, label = self._copies.open(copy, version.grants), version.label
        return InLibrary(
            snapshot.skill,
            copy,
            snapshot.contents,
            version.approved_at,
            original_name=label.original_name,
            origin=label.origin.name,
        )
