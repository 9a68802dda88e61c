"""Finding passages by what they mean, and embedding those that wait for it."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from dabhand.chore import Chore
from dabhand.documents.search.passages import Passages
from dabhand.documents.search.terms import says_something
from dabhand.documents.search.vectors import Vectors
from dabhand.models.embeddings import Embeddings

_BATCH = 16
_CANDIDATES = 100
_UNRELATED, _RELATED, _SAME = 0.1, 0.26, 0.6
"""Closeness. A query reaches about 0.25 by chance, and seldom more than 0.6 with its answer."""
_LOADING_SECONDS = 30
_BROKEN = "The vectors could not be used. Stop Dabhand, and delete the folder `search` in its home."


class Meanings:
    def __init__(self, passages: Passages, vectors: Vectors, embeddings: Embeddings) -> None:
        self._passages = passages
        self._vectors = vectors
        self._embeddings = embeddings
        self._writing = asyncio.Lock()
        self.embedding = Chore(self._embed_waiting)
        self.urgent: Collection[str] = ()
        """The files that a search is waiting for."""

    def prepare(self) -> None:
        """Begin again if the model has changed, or either index has been lost."""
        edition = self._passages.edition
        if model := self._embeddings.identity:
            self._vectors.keep_if_made_by(f"{edition} {model}", self._passages.mark_none_embedded)

    async def waiting(self) -> set[str]:
        if not self._embeddings.is_usable:
            return set()
        return await self._passages.files_with(vectors=False)

    async def find(self, query: str, hashes: Collection[str]) -> dict[int, float]:
        """Passages of these files, scored up to 1. Those that are unrelated are left out."""
        if not (self._embeddings.is_usable and says_something(query)):
            return {}
        encoder = None
        if embedded := (await self._passages.files_with(vectors=True)).intersection(hashes):
            with suppress(TimeoutError):
                encoder = await asyncio.wait_for(self._embeddings.encoder(), _LOADING_SECONDS)
        if not (encoder and encoder.understands(query)):
            return {}
        cosines: dict[int, float] = {}
        with self._falling_back():
            (vector,) = await asyncio.to_thread(encoder.encode, [query])
            cosines = await asyncio.to_thread(self._vectors.nearest, vector, embedded, _CANDIDATES)
        return {
            id: min(1, (closeness - _UNRELATED) / (_SAME - _UNRELATED))
            for id, cosine in cosines.items()
            if (closeness := encoder.closeness(cosine)) >= _RELATED
        }

    async def forget(self, hashes: Collection[str]) -> None:
        """Take these files out of both indexes."""
        async with self._writing:
            embedded = (await self._passages.files_with(vectors=True)).intersection(hashes)
            with self._falling_back():
                await asyncio.to_thread(self._vectors.remove, embedded)
            await self._passages.remove(hashes)

    async def _embed_waiting(self) -> None:
        if not (await self.waiting() and (encoder := await self._embeddings.encoder())):
            return
        with self._falling_back():
            while ids := await self._passages.next_to_embed(self.urgent, _BATCH):
                async with self._writing:
                    if not (batch := await self._passages.get(ids)):
                        continue
                    hashes = [hash for hash, _ in batch.values()]
                    texts = [f"{one.context}\n{one.text}".strip() for _, one in batch.values()]
                    vectors = await asyncio.to_thread(encoder.encode, texts)
                    await asyncio.to_thread(self._vectors.add, list(batch), hashes, vectors)
                    await self._passages.mark_embedded(batch)

    @contextmanager
    def _falling_back(self) -> Iterator[None]:
        """Whatever goes wrong with vectors, words still work."""
        try:
            yield
        except Exception as error:
            self._embeddings.fail(_BROKEN, error)
