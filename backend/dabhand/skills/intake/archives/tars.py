"""The members of a tar."""

import re
import stat
import tarfile
from collections.abc import Iterator
from typing import IO, cast

from dabhand.skills.intake.archives import members
from dabhand.skills.intake.archives.members import FileMember, LinkMember, Member
from dabhand.skills.intake.archives.spool import Spool, chunks_of, metered
from dabhand.skills.intake.limits import Budget

_MOST_HEADER_BYTES = 256 * 1024
_ENTRY_MARKS = {(kind, *b"ust") for kind in b"0125"}
# Older releases of `tarfile` take quadratic time over a long run of digits in a header.
_LONG_NUMBER = re.compile(rb"(?<!\d)\d{256}")


def tar_members(file: IO[bytes], spool: Spool, budget: Budget) -> Iterator[Member]:
    budget.entries.require(_rough_count(file))
    headers = _Headers(file)
    with tarfile.TarFile(fileobj=cast(IO[bytes], headers), encoding="utf-8") as archive:
        while entry := archive.next():
            budget.entries.add()
            if entry.size < 0 or archive.offset <= entry.offset:
                raise members.damaged()
            path = members.path_of(_text(entry.name))
            if entry.issym():
                yield LinkMember(path, _text(entry.linkname))
            elif entry.islnk():
                target = members.path_of(_text(entry.linkname))
                yield LinkMember(path, "../" * path.count("/") + target)
            elif entry.isdev():
                raise members.device(path)
            elif entry.isreg() and (content := archive.extractfile(entry)):
                budget.file_bytes.require(entry.size)
                headers.left = None
                stored = spool.keep(metered(chunks_of(content), budget.file_bytes))
                yield FileMember(path, stored, stat.S_IMODE(entry.mode))
            # Neither is needed, and both would pile up.
            entry.pax_headers = archive.pax_headers = {}
            entry.sparse = None
            headers.left = _MOST_HEADER_BYTES
    # `tarfile` takes a broken or missing header for the end.
    if headers.last != bytes(tarfile.BLOCKSIZE):
        raise members.damaged()


def _rough_count(file: IO[bytes]) -> int:
    """Of the blocks that look like an entry's header. Parsing them takes a hundred times longer."""
    count = 0
    for chunk in chunks_of(file):
        marks = zip(*(chunk[at :: tarfile.BLOCKSIZE] for at in (156, 257, 258, 259)), strict=False)
        count += sum(map(_ENTRY_MARKS.__contains__, marks))
    file.seek(0)
    return count


class _Headers:
    """`tarfile` reads a header into memory, whatever size it claims."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable
        self.left: int | None = _MOST_HEADER_BYTES
        """None while a file's content is being read."""
        self.last = b""

    def read(self, size: int) -> bytes:
        if self.left is None:
            return self._file.read(size)
        if not 0 <= size <= self.left:
            raise members.damaged()
        self.left -= size
        self.last = self._file.read(size)
        if size > tarfile.BLOCKSIZE and _LONG_NUMBER.search(self.last):
            raise members.damaged()
        return self.last


def _text(name: str) -> str:
    return members.decoded(name.encode(errors="surrogateescape"))
