"""The working folder: taking files from the server, and sending back what a call changed."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.frames import CHUNK_BYTES, Header

_Stamp = tuple[int, int, int, int]


class Overfull(Exception):
    """There are more files, or more bytes, than may be kept."""


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._known: dict[str, _Stamp] = {}

    def put(self, path: str, content: bytes, append: bool) -> None:
        file = self._root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if not append:
            self._clear_place(file)
        with file.open("ab") as stream:
            stream.write(content)
        # Clocks tick coarsely. From this time, even an instant rewrite shows as a change.
        os.utime(file, (1e9, 1e9))
        self._known[path] = _stamp(file.stat())

    def remove(self, path: str) -> None:
        file = self._root / path
        file.unlink(missing_ok=True)
        self._known.pop(path, None)
        with suppress(OSError):
            os.removedirs(file.parent)

    def send_changes(self, channel: Channel, limits: Header) -> list[str]:
        """Send new and changed files, and give the paths of those that are gone."""
        try:
            found = dict(self._files(self._root, ""))
        except (OSError, RecursionError):  # Folders nested deeper than a path can name.
            raise Overfull from None
        if len(found) > limits["files"] or sum(s[0] for s in found.values()) > limits["disk_bytes"]:
            raise Overfull
        for path, stamp in found.items():
            if stamp != self._known.get(path):
                self._send(channel, path, size=stamp[0])
                found[path] = _stamp((self._root / path).stat())
        removed = [path for path in self._known if path not in found]
        self._known = found
        return removed

    def _send(self, channel: Channel, path: str, size: int) -> None:
        file = self._root / path
        _allow(file, stat.S_IRUSR)
        channel.send({"op": "file", "path": path, "size": size})
        with file.open("rb") as stream:
            while chunk := stream.read(CHUNK_BYTES):
                channel.send({"op": "chunk"}, chunk)

    def _files(self, folder: Path, prefix: str) -> Iterator[tuple[str, _Stamp]]:
        """Links, pipes and the like are deleted, so that nothing later goes through one."""
        _allow(folder, stat.S_IRWXU)
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                yield from self._files(Path(entry), f"{prefix}{entry.name}/")
            elif entry.is_file(follow_symlinks=False):
                yield prefix + entry.name, _stamp(entry.stat())
            else:
                Path(entry).unlink()

    @staticmethod
    def _clear_place(file: Path) -> None:
        if file.is_dir():
            for folder, _, _ in os.walk(file, topdown=False):
                Path(folder).rmdir()
        file.unlink(missing_ok=True)


def _allow(path: Path, rights: int) -> None:
    if (mode := path.stat().st_mode) & rights != rights:
        path.chmod(stat.S_IMODE(mode) | rights)


def _stamp(status: os.stat_result) -> _Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
