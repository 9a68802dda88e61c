"""Finding the files that a name stands for, among a conversation's and on the drive."""

from collections.abc import Collection, Sequence
from functools import partial
from posixpath import commonpath, dirname

from dabhand.accounts.caller import Caller
from dabhand.accounts.preferences import Preferences
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import (
    DRIVE,
    clean_folder,
    folders_above,
    is_clutter,
    is_within,
    is_within_any,
)
from dabhand.documents.drive import Drive
from dabhand.errors import BadInput, NotFound, suggest
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob

ATTACHED = "."
"""The name that stands for all that the user attached."""

_LAST_FOLDER = "last-folder"


class Documents:
    def __init__(self, files: ConversationFiles, drive: Drive, preferences: Preferences) -> None:
        self._files = files
        self._drive = drive
        self._preferences = preferences

    async def visible(self, run: RunContext) -> dict[str, Blob]:
        """Everything that can be named: the conversation's files, and the drive's as drive/..."""
        own = await self._files.all(run.caller, run.conversation)
        found = {file.path: file.blob for file in own} | await self._on_drive(run.caller)
        return {path: blob for path, blob in found.items() if not is_clutter(path)}

    async def named(self, run: RunContext, names: Sequence[str]) -> list[File]:
        """The files at or under these names. Those on the drive join the conversation."""
        own = await self._files.all(run.caller, run.conversation)
        drive = await self._on_drive(run.caller)
        everything = _places({file.path for file in own} | drive.keys())
        places = {_locate(name, everything) for name in names}
        if from_drive := [place for place in places if is_within(place, DRIVE)]:
            own = await self._bring(run, own, drive, from_drive)

        def is_named(file: File) -> bool:
            above = {*folders_above(file.path), *([""] if file.origin == "upload" else [])}
            return file.path in places or (bool(above & places) and not is_clutter(file.path))

        return [file for file in own if is_named(file)]

    async def choose(self, run: RunContext, folder: str | None) -> tuple[str, list[File]]:
        """The folder asked for, else the attached files, else the drive folder last used."""
        if not folder and (attached := await self.named(run, [ATTACHED])):
            return ATTACHED, attached
        visible = await self.visible(run)
        if not folder:
            folder = await self.last_folder(run.caller)
            if not folder or not any(is_within(path, folder) for path in visible):
                raise BadInput("Which files should be read? Attach them, or name a drive folder.")
        place = _locate(folder, _places(visible))
        if is_within(place, DRIVE):
            await self._remember(run.caller, dirname(place) if place in visible else place)
        return place or ATTACHED, await self.named(run, [place])

    async def save_to_drive(
        self, caller: Caller, conversation: str, paths: Sequence[str], folder: str, replace: bool
    ) -> str:
        """Copy a conversation's files and folders into `folder`. Give where they now are."""
        own = await self._files.all(caller, conversation)
        everything = _places([file.path for file in own])
        places = {_locate(path, everything) for path in paths}
        files = {
            clean_folder(f"{folder}/{file.path}"): file.blob
            for file in own
            if is_within_any(file.path, places) and not is_clutter(file.path)
        }
        if not files:
            raise BadInput("There are no files to save.")
        await self._drive.save(caller, files, replace)
        saved_in = clean_folder(f"{DRIVE}/{commonpath([dirname(path) for path in files])}")
        await self._remember(caller, saved_in)
        return saved_in

    async def last_folder(self, caller: Caller) -> str | None:
        return await self._preferences.get(caller.workspace, caller.user, _LAST_FOLDER)

    async def _remember(self, caller: Caller, folder: str) -> None:
        await self._preferences.set(caller.workspace, caller.user, _LAST_FOLDER, folder)

    async def _on_drive(self, caller: Caller) -> dict[str, Blob]:
        return {f"{DRIVE}/{path}": blob for path, blob in (await self._drive.all(caller)).items()}

    async def _bring(
        self, run: RunContext, own: list[File], drive: dict[str, Blob], places: list[str]
    ) -> list[File]:
        """Make the conversation's copy of these places match the drive as it is now."""

        wanted = partial(is_within_any, folders=places)

        held = {file.path: file.blob for file in own}
        new = {
            path: blob for path, blob in drive.items() if wanted(path) and held.get(path) != blob
        }
        gone = [
            f.path for f in own if f.origin == "drive" and wanted(f.path) and f.path not in drive
        ]
        if not new and not gone:
            return own
        await self._files.change(run.caller, run.conversation, "drive", new, gone)
        return await self._files.all(run.caller, run.conversation)


def _places(paths: Collection[str]) -> set[str]:
    """These files, and every folder that they lie under."""
    return {"", *paths, *(folder for path in paths for folder in folders_above(path))}


def _locate(name: str, places: set[str]) -> str:
    """The file or folder that a name means. It may leave out `drive/`, and mistake its case."""
    place = clean_folder(name)
    for spelling in (place, f"{DRIVE}/{place}"):
        if spelling in places:
            return spelling
        if len(alike := [p for p in places if p.casefold() == spelling.casefold()]) == 1:
            return alike[0]
    raise NotFound(
        f"There is no '{place}' among this conversation's files or on the drive. "
        + suggest(place, places - {""})
    )
