"""Where deleted and replaced files wait, until a person restores them or deletes them for good."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import cast

from pydantic import BaseModel, ConfigDict
from sqlalchemy import delete, select

from dabhand.accounts.caller import Caller, Grant
from dabhand.documents.drive.contents import Contents, DriveFile, Loss, Reason
from dabhand.documents.drive.tables import BinRow
from dabhand.errors import NotFound
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded

_GONE = "That is no longer in the bin. It has been restored, or deleted for good."


class Binned(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    path: str
    is_folder: bool
    files: int
    size: int
    reason: Reason
    at: datetime


class Bin:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def all(self, caller: Caller) -> list[Binned]:
        """The latest first."""
        caller.require(Grant.READ_FILES)
        with self._db.read(caller.workspace) as session:
            rows = session.scalars(select(BinRow).order_by(BinRow.at.desc()))
            return [_entry(row) for row in rows]

    @threaded
    def erase(self, caller: Caller, id: str) -> None:
        caller.require(Grant.WRITE_DRIVE)
        self.get(caller, id)
        self.remove(caller, id)

    @threaded
    def empty(self, caller: Caller, until: datetime) -> None:
        caller.require(Grant.WRITE_DRIVE)
        with self._db.write(caller.workspace) as session:
            session.execute(delete(BinRow).where(BinRow.at <= until))

    def add(self, caller: Caller, losses: Sequence[Loss], kept: Callable[[Blob], Blob]) -> None:
        """`kept` gives a file's copy in the blob store."""
        rows = [
            BinRow(
                path=loss.path,
                reason=loss.reason,
                user=caller.user,
                files={p: [kept(b).sha256, b.size] for p, b in loss.contents.blobs.items()},
                folders=sorted(loss.contents.folders),
            )
            for loss in losses
        ]
        with self._db.write(caller.workspace) as session:
            session.add_all(rows)

    def get(self, caller: Caller, id: str) -> Loss:
        with self._db.read(caller.workspace) as session:
            if (row := session.get(BinRow, id)) is None:
                raise NotFound(_GONE)
        return _loss(row)

    def remove(self, caller: Caller, id: str) -> None:
        with self._db.write(caller.workspace) as session:
            session.execute(delete(BinRow).filter_by(id=id))


def _loss(row: BinRow) -> Loss:
    files = {path: DriveFile(Blob(*blob), row.at) for path, blob in row.files.items()}
    return Loss(row.path, cast(Reason, row.reason), Contents(files, frozenset(row.folders)))


def _entry(row: BinRow) -> Binned:
    loss = _loss(row)
    return Binned(
        id=row.id,
        path=row.path,
        is_folder=row.path not in row.files,
        files=len(row.files),
        size=loss.contents.size,
        reason=loss.reason,
        at=row.at,
    )
