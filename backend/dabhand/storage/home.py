"""The home folder: who owns it, how to reach that process, and the keys kept in it."""

import hashlib
import json
import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from dabhand.errors import NeedsOperator


@dataclass(frozen=True)
class Address:
    url: str
    token: str


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._address = folder / "server.json"
        self._wanted = folder / "wanted"
        self._lock = FileLock(folder / "lock")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from None

    @property
    def mark(self) -> str:
        """Tells this home's cookies from another's on the same machine."""
        return hashlib.sha256(bytes(self.folder)).hexdigest()[:10]

    @cached_property
    def identity(self) -> str:
        """Marks what this home has started. Homes in containers share a path, and copies a key."""
        key = self.key("identity", lambda: uuid.uuid4().hex)
        return hashlib.sha256(f"{self.mark}{key}".encode()).hexdigest()[:16]

    def claim(self) -> bool:
        """Become the home's one owner, unless a living process already is."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            with suppress(OSError):
                self._wanted.touch()
            return False
        except OSError as error:
            raise self._unusable(error) from None
        self._address.unlink(missing_ok=True)
        return True

    def is_wanted(self) -> bool:
        """Whether another process has just tried to claim it."""
        with suppress(OSError):
            return time.time() - self._wanted.stat().st_mtime < 1
        return False

    def release(self) -> None:
        self._lock.release()

    @contextmanager
    def announcing(self, address: Address) -> Iterator[None]:
        _write_privately(self._address, json.dumps(asdict(address)))
        try:
            yield
        finally:
            self._address.unlink(missing_ok=True)

    def announced(self) -> Address | None:
        try:
            return Address(**json.loads(self._address.read_text()))
        except FileNotFoundError:
            return None

    def key(self, name: str, make: Callable[[], str]) -> str:
        """The secret kept under `name`, made the first time that it is asked for."""
        file = self.folder / name
        if not file.exists() or not file.read_text().strip():
            _write_privately(file, make())
        return file.read_text().strip()

    def _unusable(self, error: OSError) -> NeedsOperator:
        return NeedsOperator(
            f"Dabhand cannot keep its data in {self.folder}: {error.strerror}. "
            "Set DABHAND_HOME to a folder that you can write to."
        )


def _write_privately(file: Path, text: str) -> None:
    draft = file.with_name(f"{file.name}.draft")
    with open(draft, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        stream.write(text)
    draft.replace(file)
