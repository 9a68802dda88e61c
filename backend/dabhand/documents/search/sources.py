"""Which files can be searched, by the paths that tools know them by."""

import mimetypes
from collections.abc import Iterable

from sqlalchemy import select

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller, Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import DRIVE, is_within
from dabhand.conversations.tables import FileRow
from dabhand.documents.drive import Drive
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import WorkspaceRow
from dabhand_kit.clutter import is_clutter

_MEDIA = ("image/", "audio/", "video/", "font/")


def indexer_of(workspace: str) -> Caller:
    return Caller("indexer", workspace, frozenset({Grant.READ_FILES}))


class Sources:
    def __init__(self, database: Database, drive: Drive, files: ConversationFiles) -> None:
        self._db = database
        self._drive = drive
        self._files = files

    async def on_drive(self, caller: Caller) -> list[File]:
        blobs = {} if caller.scratch_drive else await self._drive.all(caller)
        return await _with_text(File(f"{DRIVE}/{path}", blobs[path], "drive") for path in blobs)

    def is_listing(self, workspace: str) -> bool:
        """Whether an attached folder has yet to be looked at for the first time."""
        return not all(one.is_listed for one in self._drive.attachments(indexer_of(workspace)))

    async def require_present(self, caller: Caller, file: File) -> None:
        """A sandbox that is sent half a file is lost, so a share that is down is found out here."""
        if file.origin == "drive":
            await self._drive.get(caller, file.path.removeprefix(f"{DRIVE}/"))

    async def own(self, caller: Caller, conversation: str) -> list[File]:
        """Without its copies of drive files, which may be out of date."""
        files = await self._files.all(caller, conversation)
        files = [file for file in files if not is_within(file.path, DRIVE)]
        if caller.scratch_drive:  # No one indexes a test's drive, so it is read as these are.
            blobs = await self._drive.all(caller)
            files += [File(f"{DRIVE}/{path}", blob, "made") for path, blob in blobs.items()]
        return await _with_text(files)

    @threaded
    def in_any_conversation(self, workspace: str) -> set[str]:
        with self._db.read(workspace) as session:
            return set(session.scalars(select(FileRow.sha256).where(FileRow.origin != "drive")))

    @threaded
    def workspaces(self) -> list[str]:
        with self._db.read(FIRST_WORKSPACE) as session:
            return list(session.scalars(select(WorkspaceRow.id)))


@threaded
def _with_text(files: Iterable[File]) -> list[File]:
    return [file for file in files if not (is_clutter(file.path) or _is_media(file.path))]


def _is_media(path: str) -> bool:
    kind, _ = mimetypes.guess_type("file." + path.rpartition(".")[2])
    return (kind or "").startswith(_MEDIA)
