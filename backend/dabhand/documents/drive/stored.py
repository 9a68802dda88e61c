"""The part of a drive that Dabhand itself keeps: names in the database, bytes in the blob store."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from posixpath import commonpath
from typing import TypeVar

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from dabhand.conversations.paths import folders_above
from dabhand.documents.drive.contents import Contents, DriveFile, Edit
from dabhand.documents.drive.tables import DriveFileRow, DriveFolderRow
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database
from dabhand.storage.rows import now

_Row = TypeVar("_Row", DriveFileRow, DriveFolderRow)


class Stored:
    def __init__(self, database: Database, workspace: str) -> None:
        self._db = database
        self._workspace = workspace

    def look(self, places: Sequence[str]) -> Contents:
        """What is within these places, and on the way to them."""
        with self._db.read(self._workspace) as session:
            columns = DriveFileRow.path, DriveFileRow.sha256, DriveFileRow.size
            rows = session.execute(
                select(*columns, DriveFileRow.saved_at).where(_near(DriveFileRow, places))
            )
            files = {path: DriveFile(Blob(sha, size), at) for path, sha, size, at in rows}
            made = set(_rows(session, DriveFolderRow, places))
        above = {folder for path in (*files, *made) for folder in folders_above(path)}
        return Contents(files, frozenset(made | above)).around(places)

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        """The edit is made, in one transaction, unless the block raises."""
        yield
        with self._db.write(self._workspace) as session:
            rows = _rows(session, DriveFileRow, edit.paths)
            folder_rows = _rows(session, DriveFolderRow, edit.paths)
            before = {p: DriveFile(Blob(r.sha256, r.size), r.saved_at) for p, r in rows.items()}
            after = _edited(Contents(before, frozenset(folder_rows)), edit)
            for path in rows.keys() - after.files.keys():
                session.delete(rows[path])
            for path in folder_rows.keys() - after.folders:
                session.delete(folder_rows[path])
            session.add_all(DriveFolderRow(path=p) for p in after.folders - folder_rows.keys())
            for path, file in after.files.items():
                if file != before.get(path):
                    row = rows.get(path) or DriveFileRow(path=path)
                    row.sha256, row.size = file.blob.sha256, file.blob.size
                    row.saved_at = file.saved_at
                    session.add(row)


class Scratch:
    """The same in memory, for one test of a skill."""

    def __init__(self, files: Mapping[str, Blob]) -> None:
        self._held = _edited(Contents(), Edit(written=dict(files)))

    def look(self, places: Sequence[str]) -> Contents:
        above = {folder for path in self._held.paths for folder in folders_above(path)}
        return (self._held | Contents(folders=frozenset(above))).around(places)

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        yield
        self._held = _edited(self._held, edit)


def _edited(held: Contents, edit: Edit) -> Contents:
    def renamed(path: str) -> str:
        old = next((place for place in (*folders_above(path), path) if place in edit.renamed), "")
        return edit.renamed.get(old, "") + path.removeprefix(old)

    files = held.without(edit.renamed).files
    files |= {renamed(path): file for path, file in held.within(edit.renamed).files.items()}
    files = {path: file for path, file in files.items() if path not in edit.removed.files}
    files |= {path: DriveFile(blob, now()) for path, blob in edit.written.items()}
    # A folder stays when the last thing in it goes.
    left = {up for path in (*edit.renamed, *edit.removed.paths) for up in folders_above(path)}
    folders = {*map(renamed, held.folders), *left} - edit.removed.folders
    return Contents(files, frozenset(folders | edit.made))


def _rows(session: Session, table: type[_Row], places: Sequence[str]) -> dict[str, _Row]:
    return {row.path: row for row in session.scalars(select(table).where(_near(table, places)))}


def _near(table: type[_Row], places: Sequence[str]) -> ColumnElement[bool]:
    """More than is asked for, at times, but far from all: one upload must not read every row."""
    shared = commonpath(places)
    return or_(
        table.path.startswith(shared, autoescape=True), table.path.in_(folders_above(shared))
    )
