"""Keeping the folder in step. What is kept here is written there, and what changes there waits."""

import asyncio
from functools import cache, partial

from pydantic import BaseModel

from dabhand.accounts.preferences import EVERYONE, Preferences
from dabhand.authoring.learning.context import CONTEXT, Context, as_contents
from dabhand.authoring.learning.edits import Replacement, StoredFile
from dabhand.authoring.learning.folder import LearnedFolder, folder_of, why
from dabhand.authoring.learning.parts import fingerprint
from dabhand.authoring.learning.store import LessonStore, Proposal, StoredLesson
from dabhand.errors import BadInput
from dabhand.settings import Settings
from dabhand.skills.contents import Contents
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.found import Shelf
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import threaded

_NOTHING = fingerprint(None)
_MEMORY = "learned folder"


class _Seen(BaseModel):
    """The fingerprints that were last dealt with, which tell which side has changed since."""

    there: str = _NOTHING
    """In the folder."""
    here: str = _NOTHING
    """As it is kept, and in use."""


class _Memory(BaseModel):
    folder: str
    seen: dict[str, _Seen] = {}


class Mirror:
    def __init__(
        self,
        settings: Settings,
        preferences: Preferences,
        blobs: Blobs,
        skills: SkillsFeature,
        context: Context,
        store: LessonStore,
    ) -> None:
        self.folder = cache(partial(folder_of, settings=settings))
        self._preferences = preferences
        self._blobs = blobs
        self._skills = skills
        self._context = context
        self._store = store
        self._turn = asyncio.Lock()

    async def on_change(self, workspace: str, shelf: Shelf, _name: str) -> None:
        if shelf == "learned":
            await self.sync(workspace)

    async def sync(self, workspace: str) -> list[str]:
        """Gives what could not be read or written. That is tried again the next time."""
        async with self._turn:
            folder = self.folder(workspace)
            try:
                disk = await asyncio.to_thread(folder.read)
            except OSError as error:
                return [f"{folder.path} cannot be read. {why(error)}"]
            kept, memory = await self._kept(workspace), await self._recall(workspace, folder)
            stored = memory.model_dump_json()
            lessons = await self._store.all(workspace, state="waiting", conversation=None)
            waiting = {one.name: one for one in lessons}
            for name in sorted({*disk.things, *kept, *memory.seen, *waiting} - {*disk.problems}):
                seen = memory.seen.setdefault(name, _Seen())
                sides = disk.things.get(name), kept.get(name)
                try:
                    await self._settle(workspace, name, *sides, seen, waiting.get(name))
                except (OSError, BadInput) as error:
                    disk.problems[name] = (
                        f"{name} could not be saved in {folder.path}. {why(error)}"
                    )
            memory.seen = {name: one for name, one in memory.seen.items() if one != _Seen()}
            if (text := memory.model_dump_json()) != stored:
                await self._preferences.set(workspace, EVERYONE, _MEMORY, text)
            return list(disk.problems.values())

    async def _settle(
        self,
        workspace: str,
        name: str,
        on_disk: Contents | None,
        kept: Contents | None,
        seen: _Seen,
        waiting: StoredLesson | None,
    ) -> None:
        """A change in the folder becomes a lesson. Failing that, a change here is written there."""
        there, here = [await asyncio.to_thread(fingerprint, one) for one in (on_disk, kept)]
        if waiting and (there == here or there != seen.there):
            await self._store.change(workspace, waiting.id, state="overtaken")
        if there == here:
            seen.there = seen.here = here
        elif there != seen.there:
            await self._store.add(workspace, await self._as_found(name, on_disk))
            seen.there = there
        elif not waiting and (here != seen.here or on_disk is None):
            await asyncio.to_thread(self.folder(workspace).write, name, on_disk, kept)
            now = (await asyncio.to_thread(self.folder(workspace).read)).things.get(name)
            seen.there, seen.here = await asyncio.to_thread(fingerprint, now), here

    @threaded
    def _as_found(self, name: str, on_disk: Contents | None) -> Proposal:
        files = on_disk.files if on_disk else {}
        stored = {path: StoredFile.of(file, self._blobs) for path, file in files.items()}
        reason = (
            "Its files were put in the folder, or changed there, from outside Dabhand."
            if on_disk
            else "It was taken out of the folder from outside Dabhand. Dismiss this to put it back."
        )
        return Proposal(name=name, reason=reason, edit=Replacement(files=stored))

    async def _kept(self, workspace: str) -> dict[str, Contents | None]:
        """A skill whose approval was withdrawn keeps its files."""
        standing = await asyncio.to_thread(self._skills.service.standing, workspace)
        kept = {name: found.contents() for name, found in standing.on("learned").items()}
        for name, history in (await self._skills.versions.histories(workspace, "learned")).items():
            if name not in kept:
                copy, _ = await self._skills.versions.open(workspace, history.newest)
                kept[name] = (await asyncio.to_thread(self._skills.copies.open, copy)).contents
        return {**kept, CONTEXT: as_contents(await self._context.get(workspace))}

    async def _recall(self, workspace: str, folder: LearnedFolder) -> _Memory:
        """Of another folder nothing is known, so all that is kept gets written to it."""
        stored = await self._preferences.get(workspace, EVERYONE, _MEMORY)
        memory, here = stored and _Memory.model_validate_json(stored), str(folder.path)
        return memory if memory and memory.folder == here else _Memory(folder=here)
