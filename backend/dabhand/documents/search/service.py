"""Searching what a caller has, and running each workspace's index."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from dabhand.accounts.caller import Caller, Grant
from dabhand.chore import Chore
from dabhand.conversations.files import File
from dabhand.conversations.paths import DRIVE, clean_folder, folders_above, is_within
from dabhand.documents.readers import Readers
from dabhand.documents.search.index import Index, Progress, Tell
from dabhand.documents.search.ranking import Found, best_passages
from dabhand.documents.search.sources import Sources, indexer_of
from dabhand.documents.service import ATTACHED
from dabhand.errors import NeedsOperator, NotFound, suggest
from dabhand.models.embeddings import Embeddings

_OWN_SECONDS, _DRIVE_SECONDS = 90, 20
"""How long a search waits for files that have just come."""
_SWEEP_SECONDS = 300


@dataclass(frozen=True)
class Findings:
    found: list[Found]
    files: int
    """How many there were to search."""
    progress: Progress


class Search:
    def __init__(
        self, folder: Path, sources: Sources, readers: Readers, embeddings: Embeddings
    ) -> None:
        self.embeddings = embeddings
        self.sources = sources
        self._folder = folder
        self._readers = readers
        self._indexes: dict[str, Index] = {}

    @property
    def is_indexing(self) -> bool:
        indexes = self._indexes.items()
        return any(index.is_behind or self.sources.is_listing(name) for name, index in indexes)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for workspace in await self.sources.workspaces():
            is_likely = (self._folder / workspace).exists() or self.sources.is_listing(workspace)
            if is_likely or await self.sources.on_drive(indexer_of(workspace)):
                self.drive_changed(workspace)
        sweeping = Chore(self._keep_sweeping)
        sweeping.ask()
        try:
            yield
        finally:
            await asyncio.gather(sweeping.stop(), *(one.stop() for one in self._indexes.values()))

    def drive_changed(self, workspace: str) -> None:
        self.index(workspace).drive.ask()

    def index(self, workspace: str) -> Index:
        if workspace not in self._indexes:
            folder = self._folder / workspace
            index = Index(workspace, folder, self.sources, self._readers, self.embeddings)
            index.meanings.prepare()
            self._indexes[workspace] = index
        return self._indexes[workspace]

    async def on_drive(self, caller: Caller, query: str, most: int) -> Findings:
        """At once, in what has been read so far."""
        return await self._among(caller, await self.sources.on_drive(caller), query, most)

    async def for_conversation(
        self, caller: Caller, conversation: str, query: str, most: int, folder: str, tell: Tell
    ) -> Findings:
        """Its own files are read only now: most are attached for other ends, and never searched."""
        on_drive = await self.sources.on_drive(caller)
        files = _within(folder, await self.sources.own(caller, conversation) + on_drive)
        own = [file for file in files if file.origin != "drive"]
        index = self.index(caller.workspace)
        if own and (await index.progress(own)).unread:
            reading = index.read_for(caller, conversation)
            await index.wait_for(own, _OWN_SECONDS, tell)
            if reading.problem:
                raise NeedsOperator(reading.problem)
        await index.wait_for(files, _DRIVE_SECONDS, tell)
        return await self._among(caller, files, query, most)

    async def try_again(self, caller: Caller) -> None:
        """The embedding model if it failed, and each file that could not be read."""
        caller.require(Grant.WRITE_DRIVE)
        self.embeddings.try_again()
        await self.index(caller.workspace).try_again()

    async def _among(self, caller: Caller, files: list[File], query: str, most: int) -> Findings:
        index = self.index(caller.workspace)
        progress = await index.progress(files)
        # Of copies, the first stands for all.
        by_hash = {file.blob.sha256: file for file in reversed(files)}
        return Findings(await best_passages(index, query, by_hash, most), len(files), progress)

    async def _keep_sweeping(self) -> None:
        """Nothing tells of a conversation's files going, or of a sandbox being mended."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for index in self._indexes.values():
                index.drive.ask()


def _within(name: str, files: Sequence[File]) -> list[File]:
    """As for other tools, a name may leave out `drive/`, and "." is what was attached."""
    if name.strip() == ATTACHED:
        return [file for file in files if file.origin == "upload"]
    folder = clean_folder(name)
    for spelling in (folder.casefold(), f"{DRIVE}/{folder}".casefold()):
        if inside := [file for file in files if is_within(file.path.casefold(), spelling)]:
            return inside
    if folder in ("", DRIVE):
        return []
    folders = {above for file in files for above in folders_above(file.path)}
    raise NotFound(f"There is nothing to search in '{folder}'. {suggest(folder, folders)}")
