"""The drive's one door: it checks grants, makes edits take turns, and tells of each change."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller, Grant
from dabhand.conversations.paths import clean_path
from dabhand.documents.drive.attached.folder import AttachedFolder, Attachment
from dabhand.documents.drive.attached.setting import host_folders
from dabhand.documents.drive.attached.watch import Watch
from dabhand.documents.drive.bin import Bin
from dabhand.documents.drive.contents import Contents, Loss
from dabhand.documents.drive.planner import Changes, Planner
from dabhand.documents.drive.refusals import Unfit
from dabhand.documents.drive.stored import Scratch, Stored
from dabhand.documents.drive.stores import Stores
from dabhand.errors import NotFound
from dabhand.runs import tape
from dabhand.settings import Settings
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import new_id

T = TypeVar("T")


class Drive:
    """The blob of an attached folder's file is read in place, and lasts only as that file does."""

    def __init__(self, database: Database, blobs: Blobs, settings: Settings) -> None:
        self._db = database
        self.bin = Bin(database)
        self._turn = threading.Lock()
        self._revisions = defaultdict[str, str](new_id)
        self._listeners: list[Callable[[str], object]] = []
        self._loop: asyncio.AbstractEventLoop | None = None
        self._scratch: dict[str, Scratch] = {}

        stored = Stored(database, FIRST_WORKSPACE)
        self._attached: dict[str, AttachedFolder] = {}
        self.hosts = host_folders(settings.drive_folders, lambda name: name in stored.look([name]))
        for host in self.hosts:
            folder = AttachedFolder(host, settings.home, blobs, self._changed)
            self._attached[folder.name] = folder
            blobs.look_also(folder.open)
        self._watches = [Watch(folder) for folder in self._attached.values()]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        with ExitStack() as stack:
            for watch in self._watches:
                stack.enter_context(watch.running())
            yield
        self._loop = None

    @contextmanager
    def scratch(self, caller: Caller, files: Mapping[str, Blob]) -> Iterator[Caller]:
        """The same caller, with a drive that holds only these files, and ends with the block."""
        self._scratch[id := new_id()] = Scratch(files)
        try:
            yield replace(caller, scratch_drive=id)
        finally:
            del self._scratch[id]

    def on_change(self, listener: Callable[[str], object]) -> None:
        """It is given the workspace, on the event loop."""
        self._listeners.append(listener)

    def keep_out_of(self, skill_places: Callable[[], Iterable[Path]]) -> None:
        """Or a document could have the agent write its own instructions. It is asked each time."""
        for folder in self._attached.values():
            folder.skill_places = skill_places

    @threaded
    def revision(self, caller: Caller) -> str:
        """Differs after each change."""
        self._caught_up(caller)
        return self._revisions[caller.workspace]

    @threaded
    def contents(self, caller: Caller) -> Contents:
        return self._caught_up(caller).known()

    async def all(self, caller: Caller) -> dict[str, Blob]:
        return dict(sorted((await self.contents(caller)).blobs.items()))

    def attachments(self, caller: Caller) -> list[Attachment]:
        return [folder.attachment for folder in self._stores(caller).attached.values()]

    @threaded
    def within(self, caller: Caller, places: Sequence[str]) -> Contents:
        """Exactly what is there now. It fails if an attached folder cannot say."""
        return self._stores(caller).look(places).within(places)

    @threaded
    def existing(self, caller: Caller, places: Sequence[str]) -> Contents:
        """The same, where each of them must be there."""
        return self._stores(caller).existing(places)

    async def get(self, caller: Caller, path: str) -> Blob:
        path = clean_path(path)
        if file := (await self.within(caller, [path])).files.get(path):
            return file.blob
        raise NotFound(f"The drive has no file '{path}'. It may have been moved.")

    @threaded
    def copies(self, caller: Caller, places: Sequence[str]) -> dict[str, Blob]:
        """The files in these places, as blobs that last."""
        stores = self._stores(caller)
        found = stores.look(places).within(places).blobs
        stores.require_keepable(found.values())
        return {path: stores.kept(blob) for path, blob in found.items()}

    async def note_as_lent(self, caller: Caller, places: Sequence[str]) -> None:
        """Code is given these files, and a replay must find them as they are now."""
        try:
            copies = await self.copies(caller, places)
        except Unfit:  # Too much to keep, so a replay takes the call from the record.
            tape.note(tape.OUTSIDE, True)
        else:
            tape.note(tape.LENT, {path: [b.sha256, b.size] for path, b in copies.items()})

    def require_writable(self, caller: Caller, path: str) -> None:
        self._stores(caller, Grant.WRITE_DRIVE).require_writable([path])

    async def change(self, caller: Caller, files: Changes, as_last_seen: Changes) -> None:
        """All are made, or none, as when someone else has got to one of them first."""
        await self.edit(caller, lambda plan: plan.change(files, as_last_seen))

    @threaded
    def losses(self, caller: Caller, wish: Callable[[Planner], object]) -> list[Loss]:
        """What `edit` would send to the bin."""
        stores = self._stores(caller, Grant.WRITE_DRIVE)
        wish(plan := Planner(stores))
        stores.require_possible(plan.edit)
        return plan.edit.losses

    async def edit(self, caller: Caller, wish: Callable[[Planner], T]) -> T:
        """Nothing else in Dabhand changes the drive between the planning and the making."""
        return await asyncio.to_thread(self._edit, caller, wish, lambda: None)

    @threaded
    def restore(self, caller: Caller, id: str) -> str:
        return self._edit(
            caller,
            lambda plan: plan.restore(self.bin.get(caller, id)),
            lambda: self.bin.remove(caller, id),
        )

    def _edit(self, caller: Caller, wish: Callable[[Planner], T], then: Callable[[], None]) -> T:
        stores = self._stores(caller, Grant.WRITE_DRIVE)
        with self._turn:
            result = wish(plan := Planner(stores))
            stores.require_possible(plan.edit)
            with stores.editing(plan.edit):
                if caller.scratch_drive:
                    return result  # It has no bin, and no one to tell.
                self.bin.add(caller, plan.edit.losses, stores.kept)
            then()
        self._changed(caller.workspace)
        return result

    def _stores(self, caller: Caller, grant: Grant = Grant.READ_FILES) -> Stores:
        caller.require(grant)
        if caller.scratch_drive:
            return Stores(self._scratch[caller.scratch_drive], {})
        attached = self._attached if caller.workspace == FIRST_WORKSPACE else {}
        return Stores(Stored(self._db, caller.workspace), attached)

    def _caught_up(self, caller: Caller) -> Stores:
        stores = self._stores(caller)
        for watch in self._watches if stores.attached else ():
            watch.catch_up()
        return stores

    def _changed(self, workspace: str = FIRST_WORKSPACE) -> None:
        self._revisions[workspace] = new_id()
        if loop := self._loop:
            for listener in self._listeners:
                loop.call_soon_threadsafe(listener, workspace)
