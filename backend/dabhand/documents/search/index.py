"""One workspace's index, kept in step with its files.

It knows contents by their hash, and no paths. A search names the hashes that its caller has now,
so a file that is moved is not read again, and one that is changed or deleted is out at once.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.chore import Chore
from dabhand.conversations.files import File
from dabhand.documents.readers import Readers, UnreadableFile, drive_scope
from dabhand.documents.search.meanings import Meanings
from dabhand.documents.search.passages import Passages
from dabhand.documents.search.sources import Sources, indexer_of
from dabhand.documents.search.vectors import Vectors
from dabhand.errors import DabhandError, NotFound
from dabhand.models.embeddings import Embeddings
from dabhand.sandbox.protocol import MB, NoSandbox
from dabhand_kit.passages.cutting import Passage

Tell = Callable[[int], None]
"""Is told how many files are still being waited for."""

_MOST_FILE_BYTES = 100_000_000
_MOST_TEXT_BYTES = 6 * MB


@dataclass(frozen=True)
class Progress:
    unread: list[File]
    unembedded: list[File]
    problems: dict[str, str]
    """By path, in words that follow the file's name."""
    stalled: str | None
    """Why the drive is not being read, such as for want of a sandbox."""

    @property
    def unfinished(self) -> set[str]:
        return {file.blob.sha256 for file in (*self.unread, *self.unembedded)}


class _Read(BaseModel):
    passages: list[Passage]
    stops_at: str | None


class Index:
    def __init__(
        self, workspace: str, folder: Path, sources: Sources, readers: Readers, model: Embeddings
    ) -> None:
        self._caller = indexer_of(workspace)
        self._sources = sources
        self._readers = readers
        self.passages = Passages(folder / "words.db")
        self.meanings = Meanings(self.passages, Vectors(folder / "vectors"), model)
        self.drive = Chore(self._read_drive)
        self._conversations: dict[str, Chore] = {}
        self._first_seen: dict[str, float] = {}
        self._out_of_reach: dict[str, str] = {}
        self._waited_for: set[str] = set()

    @property
    def is_behind(self) -> bool:
        return bool(self.drive.problem) or any(chore.is_busy for chore in self._chores())

    async def stop(self) -> None:
        await asyncio.gather(*(chore.stop() for chore in self._chores()))

    async def progress(self, files: Sequence[File]) -> Progress:
        tried = {**self._out_of_reach, **await self.passages.files()}
        waiting = await self.meanings.waiting()
        return Progress(
            unread=[file for file in files if file.blob.sha256 not in tried],
            unembedded=[file for file in files if file.blob.sha256 in waiting],
            problems={file.path: why for file in files if (why := tried.get(file.blob.sha256))},
            stalled=self.drive.problem,
        )

    async def try_again(self) -> None:
        files = await self.passages.files()
        await self.meanings.forget([hash for hash, problem in files.items() if problem])
        self.drive.ask()

    async def wait_for(self, files: Sequence[File], seconds: float, tell: Tell) -> None:
        """Until they can be searched, or the time is up. No file holds up two searches."""
        deadline = time.monotonic() + seconds
        while late := (await self.progress(files)).unfinished - self._waited_for:
            self.meanings.urgent = late
            tell(len(late))
            files = [file for file in files if file.blob.sha256 in late]
            if time.monotonic() > deadline:
                self._waited_for |= late
            elif not any(chore.is_busy for chore in self._chores()):
                return
            await asyncio.sleep(0.1)

    def read_for(self, caller: Caller, conversation: str) -> Chore:
        """Beside the drive's reading, and in the conversation's own sandbox."""
        self._conversations = {id: one for id, one in self._conversations.items() if one.is_busy}
        reading = Chore(partial(self._read_own, caller, conversation))
        reading = self._conversations.setdefault(conversation, reading)
        reading.ask()
        return reading

    async def _sweep(self) -> None:
        """Forget what no file holds any longer."""
        # In this order, so that a file that arrives meanwhile is not taken for one that has gone.
        gone = set(await self.passages.files())
        gone -= {file.blob.sha256 for file in await self._sources.on_drive(self._caller)}
        gone -= await self._sources.in_any_conversation(self._caller.workspace)
        if gone:
            await self.meanings.forget(gone)

    async def _read_drive(self) -> None:
        self.meanings.embedding.ask()
        self._out_of_reach.clear()
        is_whole = not self._sources.is_listing(self._caller.workspace)
        unread = await self._unread(await self._sources.on_drive(self._caller))
        now = time.monotonic()
        seen = self._first_seen = {hash: self._first_seen.get(hash, now) for hash in unread}
        # A sandbox apart from the previews', which a long PDF would hold up.
        scope = f"{drive_scope(self._caller.workspace)}:search"
        for hash in sorted(unread, key=lambda hash: (-seen[hash], unread[hash].blob.size)):
            await self._read(scope, unread[hash])
            if self.drive.is_due:
                return  # What has just been added goes first.
        if is_whole:
            await self._sweep()

    async def _read_own(self, caller: Caller, conversation: str) -> None:
        unread = await self._unread(await self._sources.own(caller, conversation))
        for file in sorted(unread.values(), key=lambda file: file.blob.size):
            await self._read(conversation, file)

    async def _unread(self, files: Sequence[File]) -> dict[str, File]:
        known = await self.passages.files()
        return {file.blob.sha256: file for file in files if file.blob.sha256 not in known}

    async def _read(self, scope: str, file: File) -> None:
        try:
            await self._sources.require_present(self._caller, file)
            passages, problem = await self._passages_of(scope, file)
        except NotFound:
            return  # It has just been moved or deleted, so the drive will be listed again.
        except NoSandbox:
            raise
        except DabhandError as error:  # Such as a share that is down: the file itself may be fine.
            self._out_of_reach[file.blob.sha256] = f"will be tried again. {error}"
            return
        await self.passages.add(file.blob.sha256, passages, problem)
        self.meanings.embedding.ask()

    async def _passages_of(self, scope: str, file: File) -> tuple[list[Passage], str | None]:
        if file.blob.size > _MOST_FILE_BYTES:
            return [], f"is over {_MOST_FILE_BYTES // 10**6} MB, too large to search. Split it up."
        job, request = "passages.jobs:read_passages", {"most_bytes": _MOST_TEXT_BYTES}
        try:
            read = await self._readers.run(scope, job, file, _Read, name=file.path, **request)
        except UnreadableFile as error:
            return [], str(error).removeprefix(f"'{file.path}' ") if error.is_document else None
        stop = read.result.stops_at
        return read.result.passages, stop and f"is searched only as far as {stop}. Split it up."

    def _chores(self) -> list[Chore]:
        return [self.drive, *self._conversations.values(), self.meanings.embedding]
