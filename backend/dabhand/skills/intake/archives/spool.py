"""Where an import's bytes wait: in files with no name, so that nothing can be left behind."""

import hashlib
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from dabhand.skills.intake.limits import Meter
from dabhand.storage.blobs import CHUNK_BYTES


@dataclass(frozen=True, slots=True)
class Stored:
    spool: "Spool"
    offset: int
    size: int
    digest: bytes

    def read(self) -> bytes:
        return self.spool.read(self.offset, self.size)

    def head(self, size: int) -> bytes:
        return self.spool.read(self.offset, min(size, self.size))

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, self.size, CHUNK_BYTES):
            yield self.spool.read(self.offset + start, min(CHUNK_BYTES, self.size - start))


class Spool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = self.scratch()
        self._size = 0
        self._lock = threading.Lock()

    def scratch(self) -> IO[bytes]:
        """For the caller to close."""
        return TemporaryFile(dir=self._folder)

    def keep(self, chunks: Iterable[bytes]) -> Stored:
        offset, digest = self._size, hashlib.sha256()
        for chunk in chunks:
            digest.update(chunk)
            with self._lock:
                self._file.seek(self._size)
                self._size += self._file.write(chunk)
        return Stored(self, offset, self._size - offset, digest.digest())

    def read(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def close(self) -> None:
        with self._lock:
            self._file.close()


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK_BYTES), b"")


def metered(chunks: Iterable[bytes], meter: Meter) -> Iterator[bytes]:
    for chunk in chunks:
        meter.add(len(chunk))
        yield chunk
