"""Vectors on disk, by the text and the model that made them. It can always be made again."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

_KEPT_DAYS = 90
_TABLE = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, used_on INTEGER)"


class VectorFile:
    """Its calls block."""

    def __init__(self, file: Path, model: str) -> None:
        self._file = file
        self._model = model

    def read(self, texts: Iterable[str]) -> dict[str, Vector]:
        """Those that it has. Any that nothing has wanted for months are dropped."""
        try:
            return self._read(texts)
        except sqlite3.DatabaseError:  # It is damaged.
            self._file.unlink()
            return {}

    def write(self, vectors: Mapping[str, Vector]) -> None:
        rows = [(self._key(text), one.tobytes(), _today()) for text, one in vectors.items()]
        with self._opened() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    def _read(self, texts: Iterable[str]) -> dict[str, Vector]:
        vectors, today = {}, _today()
        with self._opened() as database:
            for text in texts:
                key = self._key(text)
                query = "SELECT vector, used_on FROM vectors WHERE key = ?"
                for vector, used_on in database.execute(query, [key]).fetchall():
                    vectors[text] = np.frombuffer(vector, np.float32)
                    if used_on < today - _KEPT_DAYS // 3:
                        database.execute("UPDATE vectors SET used_on=? WHERE key=?", [today, key])
            database.execute("DELETE FROM vectors WHERE used_on < ?", [today - _KEPT_DAYS])
        return vectors

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._file)) as database, database:
            database.execute(_TABLE)
            database.execute("CREATE INDEX IF NOT EXISTS by_use ON vectors (used_on)")
            yield database

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._model}\n{text}".encode(errors="replace")).digest()


def _today() -> int:
    return int(time.time() // 86_400)
