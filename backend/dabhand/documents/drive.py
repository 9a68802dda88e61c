"""A workspace's drive: files that outlast any one conversation."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller, Grant
from dabhand.conversations.paths import require_one_tree
from dabhand.errors import Conflict
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import NamedInWorkspace, Row, now
from dabhand.wording import listed

_Changes = Mapping[str, Blob | None]
"""By path. None stands for no file."""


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
    def save(self, caller: Caller, files: Mapping[str, Blob], replace: bool) -> None:
        """All are saved, or none."""
        with self._editing(caller, files) as held:
            differing = [path for path, blob in files.items() if held.get(path, blob) != blob]
            if differing and not replace:
                raise Conflict(f"The drive already has a different {_names(differing)}.")

    @threaded
    def change(self, caller: Caller, files: _Changes, as_last_seen: _Changes) -> None:
        """The same, unless someone else has got to one of them first."""
        with self._editing(caller, files) as held:
            if moved := [path for path, blob in as_last_seen.items() if held.get(path) != blob]:
                raise Conflict(f"Something else changed {_names(moved)} meanwhile. Try again.")

    @contextmanager
    def _editing(self, caller: Caller, files: _Changes) -> Iterator[dict[str, Blob]]:
        """Yields what the drive holds. The changes are made unless the block raises."""
        caller.require(Grant.WRITE_DRIVE)
        with self._db.write(caller.workspace) as session:
            rows = {row.path: row for row in session.scalars(select(DriveFileRow))}
            held = {path: Blob(row.sha256, row.size) for path, row in rows.items()}
            require_one_tree(path for path, blob in {**held, **files}.items() if blob)
            yield held
            for path, blob in files.items():
                if blob:
                    row = rows.get(path) or DriveFileRow(path=path)
                    row.sha256, row.size = blob.sha256, blob.size
                    session.add(row)
                elif path in rows:
                    session.delete(rows[path])


def _names(paths: list[str]) -> str:
    return listed([PurePosixPath(path).name for path in paths])
