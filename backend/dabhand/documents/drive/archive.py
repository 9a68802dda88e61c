"""Files and folders as a zip, sent while it is being made."""

import io
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dabhand.documents.drive.contents import Contents
from dabhand.storage.blobs import Blobs

_FIRST_ZIP_TIME = (1980, 1, 1, 0, 0, 0)


class _Outlet(io.RawIOBase):
    """It cannot seek, so a zip is written to it strictly in order."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, content: Any) -> int:
        self._written += content
        return memoryview(content).nbytes

    def drain(self) -> bytes:
        written, self._written = self._written, bytearray()
        return bytes(written)


def zipped(blobs: Blobs, contents: Contents, above: str) -> Iterator[bytes]:
    """Names in it start below the folder `above`."""
    outlet = _Outlet()
    with ZipFile(outlet, "w") as archive:
        for path in sorted(contents.folders):
            archive.mkdir(path.removeprefix(f"{above}/"), 0o755)
        for path, file in sorted(contents.files.items()):
            entry = _entry(path.removeprefix(f"{above}/"), file.blob.size, file.saved_at)
            with archive.open(entry, "w") as member:
                for chunk in blobs.chunks(file.blob):
                    member.write(chunk)
                    yield outlet.drain()
    yield outlet.drain()


def _entry(name: str, size: int, saved_at: datetime) -> ZipInfo:
    entry = ZipInfo(name, max(saved_at.astimezone().timetuple()[:6], _FIRST_ZIP_TIME))
    entry.compress_type, entry.file_size, entry.external_attr = ZIP_DEFLATED, size, 0o644 << 16
    return entry
