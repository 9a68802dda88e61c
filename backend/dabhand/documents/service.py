"""Finding the files that a name stands for, among a conversation's and on the drive."""

from collections.abc import Collection, Sequence
from itertools import chain
from posixpath import basename, dirname

from dabhand.accounts.caller import Caller
from dabhand.accounts.preferences import Preferences
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import (
    DRIVE,
    clean_folder,
    folders_above,
    is_within,
    is_within_any,
    on_drive,
)
from dabhand.documents.drive import Drive
from dabhand.documents.drive.contents import Contents
from dabhand.documents.members import Members
from dabhand.documents.places import locate, places_of
from dabhand.errors import BadInput
from dabhand.runs.context import RunContext
from dabhand_kit.clutter import is_clutter

ATTACHED = "."
"""The name that stands for all that the user attached."""

_LAST_FOLDER = "last-folder"
_ANYWHERE = "among this conversation's files or on the drive"


class Documents:
    def __init__(
        self, files: ConversationFiles, drive: Drive, preferences: Preferences, members: Members
    ) -> None:
        self._files = files
        self._drive = drive
        self._preferences = preferences
        self._members = members

    async def visible(self, run: RunContext) -> list[str]:
        """The conversation's files, and the drive's as drive/..., with its folders ending in /."""
        own = await self._files.all(run.caller, run.conversation)
        paths = dict.fromkeys([*_its_own(own), *_in_full(await self._drive.contents(run.caller))])
        return [path for path in paths if not is_clutter(path)]

    async def named(self, run: RunContext, names: Sequence[str]) -> list[File]:
        """The files at or under these names. Those on the drive join the conversation."""
        inside = {name: await self.inside(run, name) for name in names}
        own = await self._files.all(run.caller, run.conversation)
        places = await self._locate(run.caller, own, [x for x in names if not inside[x]])
        return [*await self._at(run, own, places), *chain(*inside.values())]

    async def inside(self, run: RunContext, name: str) -> list[File]:
        """What a name that leads into a zip or an email stands for: `weeks.zip/45.docx`."""
        for holder in folders_above(place := clean_folder(name)):
            if "." in basename(holder) and (file := await self._file_at(run, holder)):
                members = await self._members.of(run.conversation, file)
                wanted = file.path + place.removeprefix(holder)
                known = places_of([member.path for member in members])
                found = locate(wanted, known, f"in '{file.path}'")
                return [member for member in members if is_within(member.path, found)]
        return []

    async def members(self, run: RunContext, name: str) -> list[File]:
        """Those of a zip or an email, or of a folder in one."""
        file = await self._file_at(run, name)
        return await (self._members.of(run.conversation, file) if file else self.inside(run, name))

    async def opened(self, run: RunContext, files: Sequence[File]) -> list[File]:
        """With the members of each zip, and of each email that carries several, in its place."""
        return await self._members.opened(run.conversation, files)

    async def one(self, run: RunContext, name: str) -> File:
        """A drive folder that is named by mistake is refused before it is copied in."""
        if len(members := await self.inside(run, name)) > 1:
            raise BadInput(f"'{name}' is a folder. Name one file in it.")
        if members:
            return members[0]
        own = await self._files.all(run.caller, run.conversation)
        (place,) = await self._locate(run.caller, own, [name])
        from_drive = [on_drive(place)] if is_within(place, DRIVE) else []
        is_many = from_drive and len((await self._drive.within(run.caller, from_drive)).files) > 1
        if is_many or len(files := await self._at(run, own, {place})) != 1:
            raise BadInput(f"'{name}' is a folder. Name one file in it.")
        return files[0]

    async def choose(
        self, run: RunContext, folder: str | None, usual: str | None = None
    ) -> tuple[str, list[File]]:
        """The folder asked for, else the attached files, else the usual or the last drive folder.

        A scheduled run neither takes nor changes that last one, which is its maker's own.
        """
        if not folder and (attached := await self.named(run, [ATTACHED])):
            return ATTACHED, attached
        if not (folder := folder or usual):
            folder = None if run.is_scheduled else await self.last_folder(run.caller)
            if not folder or not (await self._drive.within(run.caller, [on_drive(folder)])).files:
                raise BadInput("Which files should be read? Attach them, or name a drive folder.")
        if members := await self.inside(run, folder):
            return folder, members
        own = await self._files.all(run.caller, run.conversation)
        (place,) = await self._locate(run.caller, own, [folder])
        files = await self._at(run, own, {place})
        if is_within(place, DRIVE) and not run.is_scheduled:
            is_file = any(file.path == place for file in files)
            await self.remember(run.caller, dirname(place) if is_file else place)
        return place or ATTACHED, files

    async def last_folder(self, caller: Caller) -> str | None:
        if caller.scratch_drive:
            return DRIVE  # It holds only the test's own files.
        return await self._preferences.get(caller.workspace, caller.user, _LAST_FOLDER)

    async def remember(self, caller: Caller, folder: str) -> None:
        if not caller.scratch_drive:
            await self._preferences.set(caller.workspace, caller.user, _LAST_FOLDER, folder)

    async def _file_at(self, run: RunContext, name: str) -> File | None:
        """None for a folder, which is not copied in."""
        own = await self._files.all(run.caller, run.conversation)
        if name in _its_own(own):
            return next(file for file in own if file.path == name)
        if on_drive(name) in (await self._drive.within(run.caller, [on_drive(name)])).files:
            return (await self._at(run, own, {f"{DRIVE}/{on_drive(name)}"}))[0]
        return None

    async def _at(self, run: RunContext, own: list[File], places: set[str]) -> list[File]:
        if from_drive := [place for place in places if is_within(place, DRIVE)]:
            own = await self._bring(run, own, from_drive)

        def is_named(file: File) -> bool:
            above = {*folders_above(file.path), *([""] if file.origin == "upload" else [])}
            return file.path in places or (bool(above & places) and not is_clutter(file.path))

        return [file for file in own if is_named(file)]

    async def _locate(self, caller: Caller, own: list[File], names: Sequence[str]) -> set[str]:
        """The whole drive is listed only for a name that is not spelled exactly."""
        known = places_of(_its_own(own))
        if unknown := {clean_folder(name) for name in names} - known:
            exact = [on_drive(name) for name in unknown if is_within(name, DRIVE)]
            known |= places_of(_in_full(await self._drive.within(caller, exact)))
            if not unknown <= known:
                known |= places_of(_in_full(await self._drive.contents(caller)))
        return {locate(name, known, _ANYWHERE) for name in names}

    async def _bring(self, run: RunContext, own: list[File], places: list[str]) -> list[File]:
        """Make the conversation's copy of these places match the drive as it is now."""
        copies = await self._drive.copies(run.caller, [on_drive(place) for place in places])
        drive = {f"{DRIVE}/{path}": blob for path, blob in copies.items()}
        held = {file.path: file.blob for file in own}
        new = {path: blob for path, blob in drive.items() if held.get(path) != blob}
        gone = [
            file.path
            for file in own
            if file.origin == "drive" and file.path not in drive and _touches(file.path, places)
        ]
        if not new and not gone:
            return own
        await self._files.change(run.caller, run.conversation, "drive", new, gone)
        return await self._files.all(run.caller, run.conversation)


def _in_full(contents: Contents) -> list[str]:
    folders = (f"{folder}/" for folder in contents.folders)
    return [f"{DRIVE}/{path}" for path in (*contents.files, *folders)]


def _its_own(files: list[File]) -> list[str]:
    """A copy from the drive does not count: its original may have been moved or deleted."""
    return [file.path for file in files if file.origin != "drive"]


def _touches(path: str, places: Collection[str]) -> bool:
    return is_within_any(path, places) or any(is_within(place, path) for place in places)
