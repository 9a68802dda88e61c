"""The files of a commit, from git's pack. It can unpack to any size, so each step is counted."""

import hashlib
import mmap
import stat
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, NamedTuple

from dulwich.errors import ApplyDeltaError, ObjectFormatException
from dulwich.objects import S_ISGITLINK, parse_tree
from dulwich.pack import (
    OFS_DELTA,
    apply_delta,
    obj_sha,
    read_pack_header_at,
    take_msb_bytes_at,
    unpack_object_at,
)

from dabhand.errors import BadInput, TooLarge
from dabhand.sandbox.protocol import MB, MOST_BUNDLE_BYTES
from dabhand.skills.intake.archives import members
from dabhand.skills.intake.archives.members import FileMember, LinkMember, Member
from dabhand.skills.intake.archives.spool import Spool, Stored
from dabhand.skills.intake.limits import MOST_ENTRIES, Budget

_COMMIT, _TREE, _BLOB, _TAG = 1, 2, 3, 4
_MOST_TREE_BYTES = 8 * MB
_NONSENSE = (
    *(ApplyDeltaError, ObjectFormatException, zlib.error, struct.error),
    *(AssertionError, ValueError, LookupError),
)


class _Object(NamedTuple):
    kind: int
    stored: Stored


class Pack:
    def __init__(self, file: IO[bytes], commit: str, spool: Spool, budget: Budget) -> None:
        self._spool, self._budget = spool, budget
        self._objects: dict[int | bytes, _Object] = {}
        """By place in the pack, and by hash."""
        self._waiting: dict[int | bytes, list[tuple[int, Stored]]] = defaultdict(list)
        self.submodules: list[str] = []
        try:
            # Not closed by hand: an error's traceback may still hold a view of it.
            self._read(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
            if (found := self._objects[bytes.fromhex(commit)]).kind == _TAG:
                commit = _first_hash(found)
            self.commit = commit
            tree = _first_hash(self._get(commit, _COMMIT))
            self.members = list(self._members(tree, ""))
        except _NONSENSE:
            raise BadInput("The repository arrived damaged or cut short. Try again.") from None

    def _read(self, pack: mmap.mmap) -> None:
        offset, count = 12, read_pack_header_at(pack)[1]
        self._budget.entries.require(min(count, MOST_ENTRIES + 1))
        for _ in range(count):
            head = pack[offset : offset + 32]
            first, end, _ = take_msb_bytes_at(head, 0)
            if (first[0] >> 4) & 7 == OFS_DELTA:
                take_msb_bytes_at(head, end)  # It fails if the number has no end.
            self._admit((first[0] & 0xF) + (_number(first[1:]) << 4))
            unpacked, following = unpack_object_at(pack, offset, hashlib.sha1)
            if (base := unpacked.delta_base) is None:
                self._keep(offset, unpacked.pack_type_num, unpacked.decomp_chunks)
                self._resolve(offset)
            else:
                base = offset - base if isinstance(base, int) else base
                self._waiting[base].append((offset, self._spool.keep(unpacked.decomp_chunks)))
                self._resolve(base)
            offset = following

    def _admit(self, size: int) -> None:
        if size > MOST_BUNDLE_BYTES:
            raise TooLarge(
                f"The repository holds a file of more than {MOST_BUNDLE_BYTES // MB} MB. "
                "Download the skill's folder, and import that."
            )
        self._budget.file_bytes.add(size)

    def _keep(self, offset: int, kind: int, chunks: list[bytes]) -> None:
        name = obj_sha(kind, chunks)
        self._objects[offset] = self._objects[name] = _Object(kind, self._spool.keep(chunks))
        if name in self._waiting:
            self._waiting[offset] += self._waiting.pop(name)

    def _resolve(self, first: int | bytes) -> None:
        """Applies each delta that waits for this object, and those that wait for the results."""
        ready = [first] if first in self._objects else []
        while ready:
            base = self._objects[key := ready.pop()]
            for offset, stored in self._waiting.pop(key, []):
                delta = stored.read()
                sizes = take_msb_bytes_at(delta[:20], take_msb_bytes_at(delta[:10], 0)[1])[0]
                self._admit(_number(sizes))
                self._budget.interim_bytes.add(base.stored.size)
                self._keep(offset, base.kind, apply_delta(base.stored.read(), delta))
                ready.append(offset)

    def _members(self, tree: str, folder: str) -> Iterator[Member]:
        stored = self._get(tree, _TREE).stored
        self._budget.interim_bytes.add(stored.size)
        for name, mode, sha in parse_tree(stored.head(_MOST_TREE_BYTES), 20):
            self._budget.entries.add()
            path = members.path_of(folder + members.decoded(name))
            if len(path) <= len(folder):  # Such as "..", which git itself never writes.
                raise ValueError(path)
            if stat.S_ISDIR(mode):
                yield from self._members(sha.decode(), f"{path}/")
            elif S_ISGITLINK(mode):
                self.submodules.append(path)
            elif stat.S_ISLNK(mode):
                target = self._get(sha.decode(), _BLOB).stored.head(4096)
                yield LinkMember(path, members.decoded(target))
            else:
                yield FileMember(path, self._get(sha.decode(), _BLOB).stored, stat.S_IMODE(mode))

    def _get(self, name: str, kind: int) -> _Object:
        if (found := self._objects[bytes.fromhex(name)]).kind != kind:
            raise ValueError(name)
        return found


def _first_hash(found: _Object) -> str:
    """A commit begins with that of its tree, and a tag with that of its commit."""
    return found.stored.head(60).split()[1].decode()


def _number(digits: list[int]) -> int:
    return sum((digit & 0x7F) << (7 * place) for place, digit in enumerate(digits))
