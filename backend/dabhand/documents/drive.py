"""A workspace's drive: files that outlast any one conversation."""

from collections.abc import Collection, Mapping
from datetime import datetime
from pathlib import PurePosixPath

from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller, Grant
from dabhand.conversations.paths import require_one_tree
from dabhand.errors import Conflict
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import NamedInWorkspace, Row, now
from dabhand.wording import listed


class DriveFileRow(NamedInWorkspace, Row):
    __tablename__ = "drive_files"

    path: Mapped[str] = mapped_column(primary_key=True)
    sha256: Mapped[str]
    size: Mapped[int]
    saved_at: Mapped[datetime] = mapped_column(default=now, onupdate=now)


class Drive:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def all(self, caller: Caller) -> dict[str, Blob]:
        caller.require(Grant.READ_FILES)
        with self._db.read(caller.workspace) as session:
            rows = session.scalars(select(DriveFileRow).order_by(DriveFileRow.path))
            return {row.path: Blob(row.sha256, row.size) for row in rows}

    @threaded
    def save(
        self,
        caller: Caller,
        files: Mapping[str, Blob],
        replace: bool,
        removed: Collection[str] = (),
    ) -> None:
        """All are saved, or none."""
        caller.require(Grant.WRITE_DRIVE)
        with self._db.write(caller.workspace) as session:
            session.execute(delete(DriveFileRow).where(DriveFileRow.path.in_(removed)))
            rows = {row.path: row for row in session.scalars(select(DriveFileRow))}
            require_one_tree([*rows, *files])
            differing = [
                PurePosixPath(path).name
                for path, blob in files.items()
                if path in rows and rows[path].sha256 != blob.sha256
            ]
            if differing and not replace:
                raise Conflict(f"The drive already has a different {listed(differing)}.")
            for path, blob in files.items():
                row = rows.get(path) or DriveFileRow(path=path)
                row.sha256, row.size = blob.sha256, blob.size
                session.add(row)
