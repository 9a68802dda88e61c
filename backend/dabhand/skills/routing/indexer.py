"""Keeping the index of skills up to date, off the path of any request."""

import asyncio
import importlib
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller, Grant
from dabhand.chore import Chore
from dabhand.models.embeddings import Embeddings
from dabhand.skills.found import Catalogue, Found, Shelf
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill

if TYPE_CHECKING:
    from dabhand.skills.routing.index.corpus import Corpus, View

_SMALL_LIBRARY = 40
"""Up to this many skills, nothing is indexed, and no model fetched, until somebody searches."""
_SHORT_BACKLOG = 2 * _SMALL_LIBRARY
_PATIENCE_SECONDS = 15
_GLANCE_SECONDS = 2.0


class Indexer:
    def __init__(self, skills: Skills, embeddings: Embeddings, vectors: Path) -> None:
        self._skills = skills
        self._embeddings = embeddings
        self._vectors = vectors
        self._corpus: Corpus | None = None
        self._workspaces = {FIRST_WORKSPACE}
        self._wants_vectors = vectors.exists()
        self._model_due: float | None = None
        self._noticing = Chore(self._notice)
        self._reading = Chore(self._read)
        self._embedding = Chore(self._embed)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._noticing.ask()
        try:
            yield
        finally:
            for chore in (self._noticing, self._reading, self._embedding):
                await chore.stop()

    async def on_change(self, workspace: str, _shelf: Shelf, _name: str) -> None:
        self._workspaces.add(workspace)
        self._noticing.ask()

    async def is_behind(self) -> bool:
        """It looks afresh, since nothing tells of a skill that was put in the user's folder."""
        if self._skills.folder.is_reading or self._reading.is_busy or self._embedding.is_busy:
            return True
        self._noticing.ask()
        await self._noticing.wait(_GLANCE_SECONDS)
        return any(chore.is_busy for chore in (self._noticing, self._reading, self._embedding))

    async def view(
        self,
        catalogue: Catalogue,
        among: Callable[[Found], bool] | None = None,
        instead: Skill | None = None,
    ) -> tuple["Corpus", "View"]:
        """What has changed is indexed at once if it is little, and else only its descriptions."""
        if self._corpus is None or self._corpus.is_mostly_stale:
            index = await asyncio.to_thread(importlib.import_module, f"{__package__}.index.corpus")
            if self._corpus is None or self._corpus.is_mostly_stale:
                self._corpus = index.Corpus()
        corpus = self._corpus
        assert corpus
        view = await asyncio.to_thread(corpus.view, catalogue, among, instead)
        self._wants_vectors |= len(catalogue.skills) > _SMALL_LIBRARY
        self._catch_up(corpus)
        return corpus, view

    async def wait_for_words(self) -> None:
        await self._reading.wait()

    async def wait_for_vectors(self, corpus: "Corpus") -> None:
        """Only if few are missing. A slow download is waited for once, and not by every search."""
        self._wants_vectors = True
        self._catch_up(corpus)
        if corpus.meanings.backlog <= _SHORT_BACKLOG:
            self._model_due = self._model_due or time.monotonic() + _PATIENCE_SECONDS
            is_ready = self._embeddings.state == "ready"
            seconds = _PATIENCE_SECONDS if is_ready else self._model_due - time.monotonic()
            await self._embedding.wait(max(0, seconds))

    def _catch_up(self, corpus: "Corpus") -> None:
        if not (corpus.is_read or self._reading.problem):
            self._reading.ask()
        can_embed = self._embeddings.is_usable and not self._embedding.problem
        if self._wants_vectors and can_embed and corpus.meanings.backlog:
            self._embedding.ask()

    async def _notice(self) -> None:
        await self._skills.folder.read()
        for workspace in list(self._workspaces):
            anyone = Caller("", workspace, frozenset({Grant.USE_SKILLS}))
            catalogue = await self._skills.catalogue(anyone)
            has_vectors = self._wants_vectors and self._embeddings.is_usable
            if has_vectors or len(catalogue.skills) > _SMALL_LIBRARY:
                await self.view(catalogue)

    async def _read(self) -> None:
        while self._corpus and not self._corpus.is_read:
            await asyncio.to_thread(self._corpus.read_on)

    async def _embed(self) -> None:
        from dabhand.skills.routing.index.vector_file import VectorFile

        if not (encoder := await self._embeddings.encoder()):
            return
        await self._reading.wait()  # Words do more for a ranking, and sooner.
        file = VectorFile(self._vectors, self._embeddings.identity or "")
        while self._corpus and self._corpus.meanings.backlog:
            await asyncio.to_thread(self._corpus.meanings.advance, encoder, file)
