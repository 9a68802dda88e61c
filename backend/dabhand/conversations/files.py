"""A conversation's files: its uploads, its copies from the drive or the web, and what code made."""

from collections.abc import AsyncIterable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, cast

from sqlalchemy import bindparam, delete, select

from dabhand.accounts.caller import Caller
from dabhand.conversations.journal import change_row
from dabhand.conversations.paths import DRIVE, clean_path, is_within, require_one_tree
from dabhand.conversations.tables import FileRow, own_conversation
from dabhand.conversations.uploads import Uploads
from dabhand.errors import NotFound, suggest
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded

Origin = Literal["upload", "drive", "made", "web"]

_FILES = select(FileRow).filter_by(conversation=bindparam("of"))


@dataclass(frozen=True)
class File:
    path: str
    blob: Blob
    origin: Origin
    sent: bool = False
    """Whether an upload has gone with a message yet."""


class ConversationFiles:
    def __init__(self, database: Database, uploads: Uploads) -> None:
        self._db = database
        self._uploads = uploads

    @threaded
    def all(self, caller: Caller, conversation: str) -> list[File]:
        with self._db.read(caller.workspace) as session:
            own_conversation(session, caller, conversation)
            rows = session.scalars(_FILES, {"of": conversation})
            return [
                File(
                    row.path,
                    Blob(row.sha256, row.size),
                    cast(Origin, row.origin),
                    bool(row.message),
                )
                for row in sorted(rows, key=lambda row: row.path)
            ]

    async def get(self, caller: Caller, conversation: str, path: str) -> File:
        path = clean_path(path)
        files = {file.path: file for file in await self.all(caller, conversation)}
        if path not in files:
            raise NotFound(f"This conversation has no file '{path}'. {suggest(path, files)}")
        return files[path]

    async def upload(
        self,
        caller: Caller,
        conversation: str,
        path: str,
        content: AsyncIterable[bytes],
        stated_size: int = 0,
    ) -> File:
        """Take a person's file. It replaces any earlier one of the same name."""
        path = clean_path(path)
        if is_within(path, DRIVE):
            path = f"attached {path}"
        blob = await self._uploads.receive(path, content, stated_size)
        await self.change(caller, conversation, "upload", {path: blob})
        return File(path, blob, "upload")

    async def remove(self, caller: Caller, conversation: str, path: str) -> None:
        """Take a file, or a folder and all in it, out of the conversation."""
        path = clean_path(path)
        files = await self.all(caller, conversation)
        if not (gone := [file.path for file in files if is_within(file.path, path)]):
            raise NotFound(f"This conversation has no file or folder '{path}'.")
        await self.change(caller, conversation, "upload", {}, gone)

    @threaded
    def change(
        self,
        caller: Caller,
        conversation: str,
        origin: Origin,
        written: Mapping[str, Blob],
        removed: Collection[str] = (),
    ) -> None:
        with self._db.write(caller.workspace) as session:
            own_conversation(session, caller, conversation)
            here = FileRow.conversation == conversation
            session.execute(delete(FileRow).where(here, FileRow.path.in_([*written, *removed])))
            require_one_tree([*session.scalars(select(FileRow.path).where(here)), *written])
            session.add_all(
                FileRow(
                    conversation=conversation,
                    path=path,
                    sha256=blob.sha256,
                    size=blob.size,
                    origin=origin,
                )
                for path, blob in written.items()
            )
            session.add(change_row(conversation, origin, written, removed))
