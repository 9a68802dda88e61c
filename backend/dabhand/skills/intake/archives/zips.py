"""The members of a zip."""

import bz2
import copy
import lzma
import stat
import struct
import zipfile
from collections.abc import Iterator
from typing import IO
from zlib import crc32

from dabhand.errors import BadInput
from dabhand.sandbox.protocol import MB
from dabhand.skills.intake.archives import members
from dabhand.skills.intake.archives.members import FileMember, LinkMember, Member
from dabhand.skills.intake.archives.spool import Spool, chunks_of, metered
from dabhand.skills.intake.limits import Budget
from dabhand.storage.blobs import CHUNK_BYTES

_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNICODE_PATH = 0x7075
_MOST_INDEX_BYTES = 64 * MB


def zip_members(file: IO[bytes], spool: Spool, budget: Budget) -> Iterator[Member]:
    size = file.seek(0, 2)
    with zipfile.ZipFile(_Indexed(file, budget)) as archive:
        entries = archive.infolist()
        budget.entries.add(len(entries))
        paths = [members.path_of(_name(entry)) for entry in entries]
        # What it admits to is refused at once. What it hides is counted as it is read.
        budget.file_bytes.require(sum(entry.file_size for entry in entries))
        if sum(entry.compress_size for entry in entries) > size:
            raise BadInput("The archive's files overlap, or it is damaged. Pack it again.")
        for path, entry in zip(paths, entries, strict=True):
            mode = entry.external_attr >> 16
            kind = stat.S_IFMT(mode)
            if kind in (stat.S_IFCHR, stat.S_IFBLK, stat.S_IFIFO, stat.S_IFSOCK):
                raise members.device(path)
            if kind == stat.S_IFDIR or entry.orig_filename.endswith(("/", "\\")):
                continue
            stored = spool.keep(metered(_content(archive, entry), budget.file_bytes))
            if kind == stat.S_IFLNK:
                yield LinkMember(path, members.decoded(stored.head(4096)))
            else:
                yield FileMember(path, stored, stat.S_IMODE(mode))


class _Indexed:
    """`zipfile` reads the whole index in one piece, and parses it before it can be counted."""

    def __init__(self, file: IO[bytes], budget: Budget) -> None:
        self._file, self._budget = file, budget
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size <= CHUNK_BYTES:
            return self._file.read(size)
        index = self._file.read(min(size, _MOST_INDEX_BYTES))
        self._budget.entries.require(index.count(b"PK\1\2"))
        return index


def _name(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & _UTF8:
        return entry.orig_filename
    raw, start = entry.orig_filename.encode("cp437"), 0
    while start + 4 <= len(entry.extra):
        kind, size = struct.unpack_from("<HH", entry.extra, start)
        field = entry.extra[start + 4 : (start := start + 4 + size)]
        if kind == _UNICODE_PATH and field[1:5] == struct.pack("<I", crc32(raw)):
            return members.decoded(field[5:])
    return members.decoded(raw)


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise BadInput("The archive has a password. Unpack it, and import the folder.")
    if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with archive.open(entry) as content:
            yield from chunks_of(content)
    elif entry.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        yield from _in_steps(archive, entry)
    else:
        raise BadInput("The zip is compressed in an unusual way. Unpack it, and import the folder.")


def _in_steps(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    """`zipfile` would unpack these in one step, however much came out."""
    packed = copy.copy(entry)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, entry.compress_size
    del packed.CRC
    unpacker: bz2.BZ2Decompressor | lzma.LZMADecompressor = bz2.BZ2Decompressor()
    with archive.open(packed) as source:
        if entry.compress_type == zipfile.ZIP_LZMA:
            unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=256 * MB)
            unpacker.decompress(source.read(9)[4:] + b"\xff" * 8)  # Its settings, and no size.
        checksum, left = 0, entry.file_size
        while left and not unpacker.eof:
            more = source.read(CHUNK_BYTES) if unpacker.needs_input else b""
            if not (chunk := unpacker.decompress(more, min(left, CHUNK_BYTES))) and not more:
                break
            checksum, left = crc32(chunk, checksum), left - len(chunk)
            yield chunk
    if checksum != entry.CRC:
        raise members.damaged()
