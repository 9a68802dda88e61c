"""Reaching into a host folder one name at a time, so that no link is ever followed."""

import errno
import os
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dabhand.conversations.paths import folders_above


class Disk:
    """Paths are the drive's, so the first name in each stands for the folder itself."""

    def __init__(self, location: Path, home: Path) -> None:
        self._location = location
        self._home = home

    @contextmanager
    def folder(self, path: str, make: bool = False) -> Iterator[int]:
        descriptor = self._open_top()
        try:
            for part in path.split("/")[1:]:
                name = spelling(descriptor, part)
                if make:
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=descriptor)
                outer, descriptor = descriptor, open_folder(descriptor, name)
                os.close(outer)
            yield descriptor
        finally:
            os.close(descriptor)

    @contextmanager
    def entry(self, path: str, make_way: bool = False) -> Iterator[tuple[int, str]]:
        """The folder that holds `path`, and its name there."""
        above, _, name = path.rpartition("/")
        with self.folder(above, make_way) as folder:
            yield folder, spelling(folder, name)

    def status(self, path: str) -> os.stat_result | None:
        """Of a link itself. None if nothing is there, or it lies behind a link."""
        try:
            if "/" not in path:
                with self.folder(path) as top:
                    return os.fstat(top)
            with self.entry(path) as (folder, name):
                return os.stat(name, dir_fd=folder, follow_symlinks=False)
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
                return None
            raise

    def nearest_folder(self, path: str) -> str:
        """The deepest that exists on the way to `path`."""
        nearest, *steps = *folders_above(path), path
        for step in steps:
            if not (status := self.status(step)) or stat.S_ISREG(status.st_mode):
                break
            if not stat.S_ISDIR(status.st_mode):
                raise OSError(errno.ELOOP, "A link is in the way, and links are not followed")
            if step != path:
                nearest = step
        return nearest

    def read(self, path: str) -> BinaryIO:
        with self.entry(path) as (folder, name):
            # Opening a pipe would otherwise wait for ever.
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            return os.fdopen(os.open(name, flags, dir_fd=folder), "rb")

    def _open_top(self) -> int:
        location = Path(os.path.realpath(self._location))
        if _is_inside(location, self._home) or _is_inside(self._home, location):
            raise OSError(errno.EPERM, "It overlaps the folder that holds Dabhand's own data")
        return os.open(location, os.O_RDONLY | os.O_DIRECTORY)


def open_folder(above: int, name: str) -> int:
    return os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=above)


def names_in(folder: int) -> list[str]:
    return os.listdir(folder)


def spelling(folder: int, name: str) -> str:
    """As the host writes it. A Mac stores é as two characters, and the drive as one."""
    if name.isascii() or os.access(name, os.F_OK, dir_fd=folder, follow_symlinks=False):
        return name
    alike = (other for other in names_in(folder) if unicodedata.normalize("NFC", other) == name)
    return next(alike, name)


def _is_inside(inner: Path, outer: Path) -> bool:
    """By identity, since a mount can give one folder two paths."""
    return any(folder.samefile(outer) for folder in (inner, *inner.parents))
