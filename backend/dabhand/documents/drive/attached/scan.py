"""Listing a host folder from names, sizes and times alone. No file is opened."""

import hashlib
import os
import stat
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from dabhand.conversations.paths import clean_path, folders_above
from dabhand.documents.drive.attached.disk import Disk, names_in, open_folder
from dabhand.documents.drive.contents import Contents, DriveFile
from dabhand.errors import BadInput
from dabhand.storage.blobs import Blob
from dabhand_kit.clutter import is_clutter

_LAST_SECOND = 2**32


def version(path: str, status: os.stat_result) -> Blob:
    """Stands for a file until it is next written. A program can set mtime back, but not ctime."""
    stamp = f"{path}\0{status.st_size}\0{status.st_mtime_ns}\0{status.st_ctime_ns}"
    return Blob(hashlib.sha256(stamp.encode()).hexdigest(), status.st_size)


class Scan:
    """Links, hidden files and anything but files and folders are left out."""

    def __init__(self, disk: Disk, places: Sequence[str]) -> None:
        self._files: dict[str, DriveFile] = {}
        self._folders: set[str] = set()
        self.unreadable: list[str] = []
        self.misnamed: list[str] = []
        """Those that a drive's path cannot spell."""
        for place in places:
            if not is_clutter(place):
                self._start(disk, place)
        self.contents = Contents(self._files, frozenset(self._folders))

    def _start(self, disk: Disk, place: str) -> None:
        if (status := disk.status(place)) is None:
            return
        self._folders.update(folders_above(place))
        if self._add(place, status):
            with disk.folder(place) as folder:
                self._walk(folder, place)

    def _walk(self, folder: int, above: str) -> None:
        names = set(names_in(folder))
        for name in names:
            path = f"{above}/{(plain := unicodedata.normalize('NFC', name))}"
            if is_clutter(plain):
                continue
            if not _is_clean(path) or (plain != name and plain in names):
                self.misnamed.append(f"{above}/{name!r}")
                continue
            try:
                with suppress(FileNotFoundError):  # It has only just gone.
                    self._visit(folder, name, path)
            except OSError:
                self.unreadable.append(path)

    def _visit(self, folder: int, name: str, path: str) -> None:
        if self._add(path, os.stat(name, dir_fd=folder, follow_symlinks=False)):
            inner = open_folder(folder, name)
            try:
                self._walk(inner, path)
            finally:
                os.close(inner)

    def _add(self, path: str, status: os.stat_result) -> bool:
        """Says whether it is a folder."""
        if stat.S_ISREG(status.st_mode):
            saved_at = datetime.fromtimestamp(min(max(status.st_mtime, 0), _LAST_SECOND), UTC)
            self._files[path] = DriveFile(version(path, status), saved_at)
        elif stat.S_ISDIR(status.st_mode):
            self._folders.add(path)
        return stat.S_ISDIR(status.st_mode)


def _is_clean(path: str) -> bool:
    try:
        return path.count("/") < 100 and clean_path(path) == path
    except BadInput:
        return False
