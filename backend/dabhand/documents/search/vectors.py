"""Passages' vectors, in an embedded Chroma. It is opened when first used, and its calls block."""

import shutil
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from dabhand.models.embeddings import Vector

_MOST_IN_A_FILTER = 10_000
"""Each is a variable in Chroma's own SQL."""
_GRAPH: Any = {"space": "cosine", "max_neighbors": 32, "ef_construction": 200, "ef_search": 2000}
"""With Chroma's defaults, a search gets lost among a few hundred near copies of one passage."""


class Vectors:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._opening = threading.Lock()
        self._collection: Any = None

    def keep_if_made_by(self, maker: str, before_emptying: Callable[[], None]) -> None:
        """Call it before any use. It needs no Chroma, so an index that is whole stays unloaded."""
        stamp = self._folder / "made-by"
        if not stamp.exists() or stamp.read_text() != maker:
            before_emptying()
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir(parents=True)
            stamp.write_text(maker)

    def add(self, ids: Sequence[int], hashes: Sequence[str], vectors: Sequence[Vector]) -> None:
        about = [{"hash": hash} for hash in hashes]
        self._open().upsert(ids=list(map(str, ids)), embeddings=vectors, metadatas=about)

    def remove(self, hashes: Collection[str]) -> None:
        for where in _filters(hashes):
            self._open().delete(where=where)

    def nearest(self, vector: Vector, hashes: Collection[str], most: int) -> dict[int, float]:
        """Passages of these files, each with its cosine."""
        cosines: dict[int, float] = {}
        for where in _filters(hashes):
            found = self._open().query([vector], n_results=most, where=where, include=["distances"])
            pairs = zip(found["ids"][0], found["distances"][0], strict=True)
            cosines |= {int(id): 1 - distance for id, distance in pairs}
        return cosines

    def _open(self) -> Any:
        with self._opening:
            if self._collection is None:
                from chromadb import PersistentClient
                from chromadb.config import Settings

                settings = Settings(
                    anonymized_telemetry=False,
                    chroma_api_impl="chromadb.api.rust.RustBindingsAPI",
                    _env_file=None,
                )
                client = PersistentClient(self._folder, settings)
                self._collection = client.get_or_create_collection(
                    "passages", configuration={"hnsw": _GRAPH}, embedding_function=None
                )
            return self._collection


def _filters(hashes: Collection[str]) -> Iterator[dict[str, Any]]:
    every = list(hashes)
    for start in range(0, len(every), _MOST_IN_A_FILTER):
        yield {"hash": {"$in": every[start : start + _MOST_IN_A_FILTER]}}
