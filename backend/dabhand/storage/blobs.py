"""Files by content hash. Whether a caller may have one is decided by the row that names it."""

import hashlib
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Blob:
    sha256: str
    size: int


class Draft:
    """A blob that is still arriving."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._hash = hashlib.sha256()
        self.size = 0

    def write(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self._hash.update(chunk)
        self.size += len(chunk)

    @property
    def blob(self) -> Blob:
        return Blob(self._hash.hexdigest(), self.size)


class Blobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._drafts = folder / "drafts"
        shutil.rmtree(self._drafts, ignore_errors=True)
        self._drafts.mkdir(parents=True)
        self._passing: dict[str, Path] = {}
        self._elsewhere: list[Callable[[Blob], BinaryIO | None]] = []

    def look_also(self, opener: Callable[[Blob], BinaryIO | None]) -> None:
        """For files that stay where they are. Such a blob's hash names a version, not content."""
        self._elsewhere.append(opener)

    @contextmanager
    def draft(self) -> Iterator[Draft]:
        """What is written is kept only if the block ends without an error."""
        path = self._drafts / uuid.uuid4().hex
        try:
            with path.open("wb") as file:
                draft = Draft(file)
                yield draft
            target = self._path(draft.blob)
            target.parent.mkdir(exist_ok=True)
            path.replace(target)
        finally:
            path.unlink(missing_ok=True)

    def put(self, content: bytes) -> Blob:
        blob = Blob(hashlib.sha256(content).hexdigest(), len(content))
        if not self.is_sound(blob):
            with self.draft() as draft:
                draft.write(content)
        return blob

    @contextmanager
    def passing(self, pieces: Iterable[bytes]) -> Iterator[Blob]:
        """A blob that lasts only for the block. Its hash names no content."""
        name = uuid.uuid4().hex
        path = self._passing[name] = self._drafts / name
        try:
            with path.open("wb") as file:
                file.writelines(pieces)
            yield Blob(name, path.stat().st_size)
        finally:
            self._passing.pop(name).unlink(missing_ok=True)

    def is_sound(self, blob: Blob) -> bool:
        """Whether it is stored, and still has the content that its hash names."""
        try:
            with self._path(blob).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == blob.sha256
        except FileNotFoundError:
            return False

    def find(self, sha256: str) -> Blob | None:
        path = self._path(Blob(sha256, 0))
        return Blob(sha256, path.stat().st_size) if path.is_file() else None

    def open(self, blob: Blob) -> BinaryIO:
        for opener in self._elsewhere:
            if file := opener(blob):
                return file
        return (self._passing.get(blob.sha256) or self._path(blob)).open("rb")

    def read(self, blob: Blob) -> bytes:
        with self.open(blob) as file:
            return file.read()

    def chunks(self, blob: Blob) -> Iterator[bytes]:
        """At least one, so that whoever writes them out makes even an empty file."""
        with self.open(blob) as file:
            yield file.read(CHUNK_BYTES)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    def _path(self, blob: Blob) -> Path:
        return self._folder / blob.sha256[:2] / blob.sha256
