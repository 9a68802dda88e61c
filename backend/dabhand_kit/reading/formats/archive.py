"""A zip's members. One that cannot be unpacked is replaced by a stand-in that says why."""

import hashlib
import io
import re
import stat
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from zipfile import ZipFile, ZipInfo

from dabhand_kit.clutter import is_clutter
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.kinds import LARGEST_UNPACKED, parsing

_LARGEST_MEMBER = 100 << 20
_MOST_MEMBERS = 2000
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_UNICODE_PATH = 0x7075


@dataclass
class Allowance:
    """What is left for one file, together with all the zips inside it."""

    size: int = LARGEST_UNPACKED
    members: int = _MOST_MEMBERS

    def spend(self, sizes: list[int]) -> None:
        if len(sizes) > self.members:
            raise Unreadable(f"holds more than {_MOST_MEMBERS:,} files. Split it up.")
        if sum(sizes) > self.size:
            raise refusals.too_large(LARGEST_UNPACKED)
        self.members -= len(sizes)
        self.size -= sum(sizes)


def entries(data: bytes, allowance: Allowance) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. The sizes are checked before anything is unpacked."""
    archive, identity = ZipFile(io.BytesIO(data)), hashlib.sha256(data).hexdigest()
    named = sorted(((_path(info), info) for info in archive.infolist()), key=lambda each: each[0])
    files = [(path, info) for path, info in named if _is_a_file(path, info)]
    if not files:
        raise Unreadable("is a zip archive with no files in it. Check that it is the right one.")
    allowance.spend([info.file_size * (info.file_size <= _LARGEST_MEMBER) for _, info in files])
    for path, info in files:
        try:
            content = _unpacked(archive, path, info)
        except Unreadable as why:
            content = refusals.stand_in(why, f"{identity} {path}")
        yield path, content


def _unpacked(archive: ZipFile, path: str, info: ZipInfo) -> bytes:
    if ".." in path.split("/"):
        raise Unreadable("has a path that leads out of its zip. Add the file itself.")
    if info.flag_bits & _ENCRYPTED:
        raise Unreadable("is protected by the zip's password. Unpack it and add the file itself.")
    if info.file_size > _LARGEST_MEMBER:
        raise refusals.too_large(_LARGEST_MEMBER)
    with parsing():
        try:
            with archive.open(info) as member:
                # With no size, zipfile would inflate it all before it looked at the stated one.
                return member.read(info.file_size + 1)
        except NotImplementedError:
            raise Unreadable(
                "is compressed in a way that cannot be read. Unpack it and add the file itself."
            ) from None


def _is_a_file(path: str, info: ZipInfo) -> bool:
    is_link = stat.S_ISLNK(info.external_attr >> 16)
    inside = re.sub(r"(?:^|(?<=/))\.\.?/", "", path)
    return not (path.endswith("/") or is_link or is_clutter(inside))


def _path(info: ZipInfo) -> str:
    """Finder writes UTF-8 and does not say so. Explorer writes the old DOS code page."""
    name = info.filename
    if not info.flag_bits & _NAMED_IN_UTF8:
        raw = info.orig_filename.encode("cp437")
        with suppress(UnicodeDecodeError):
            name = (_unicode_path(info.extra, raw) or raw).decode()
    return name.replace("\\", "/")


def _unicode_path(extra: bytes, raw: bytes) -> bytes | None:
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == struct.pack("<I", zlib.crc32(raw)):
            return extra[9 : 4 + size]
        extra = extra[4 + size :]
    return None
