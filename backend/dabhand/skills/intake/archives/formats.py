"""Telling what a file is by what is in it. Its name is never asked."""

import bz2
import gzip
import lzma
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

from dabhand.errors import BadInput
from dabhand.skills.intake.archives.members import FileMember, Member, damaged
from dabhand.skills.intake.archives.spool import Spool, chunks_of, metered
from dabhand.skills.intake.archives.tars import tar_members
from dabhand.skills.intake.archives.zips import zip_members
from dabhand.skills.intake.limits import Budget
from dabhand.text import decode

HEAD_BYTES = 8192
ZIP = (b"PK\3\4", b"PK\5\6", b"PK\7\x08PK", b"PK00PK")
_WRAPPERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
_UNREAD = {b"Rar!\x1a": "a RAR", b"7z\xbc\xaf": "a 7z", b"\x28\xb5\x2f\xfd": "a Zstandard"}
# All that the standard library's readers raise for bytes that make no sense.
_NONSENSE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, OSError, ValueError, OverflowError, IndexError, RuntimeError),
)
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body)\b", re.IGNORECASE)
_WORKFLOW = re.compile(r"^[ \t]*skill[ \t]+[\w-]+\s*\{", re.MULTILINE)
_WHAT_IS = "Import a zip or tar.gz of a skill, its folder, or its SKILL.md."


class NoSkillFile(BadInput):
    """It is neither an archive nor a SKILL.md."""


def is_archive(head: bytes) -> bool:
    return head.startswith((*ZIP, *_WRAPPERS)) or _is_tar(head)


def members_of(file: IO[bytes], spool: Spool, budget: Budget) -> list[Member]:
    try:
        return list(_members(file, spool, budget, wrappers=2))  # A web server may add one.
    except _NONSENSE as error:
        if getattr(error, "errno", None) not in (None, 22):  # The disk's fault, but for a bad seek.
            raise
        raise damaged() from None


def _members(file: IO[bytes], spool: Spool, budget: Budget, wrappers: int) -> Iterator[Member]:
    file.seek(0)
    head = file.read(HEAD_BYTES)
    file.seek(0)
    opener = next((one for magic, one in _WRAPPERS.items() if head.startswith(magic)), None)
    if head.startswith(ZIP):
        yield from zip_members(file, spool, budget)
    elif _is_tar(head):
        yield from tar_members(file, spool, budget)
    elif opener and wrappers:
        with opener(file) as wrapped, spool.scratch() as inner:
            inner.writelines(metered(chunks_of(wrapped), budget.interim_bytes))
            yield from _members(inner, spool, budget, wrappers - 1)
    else:
        _require_instructions(head)
        yield FileMember("SKILL.md", spool.keep(metered(chunks_of(file), budget.file_bytes)), 0)


def _is_tar(head: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(head[: tarfile.BLOCKSIZE], "utf-8", "replace")
    except tarfile.HeaderError:
        return head[257:263] == b"ustar\0"
    return True


def _require_instructions(head: bytes) -> None:
    for magic, kind in _UNREAD.items():
        if head.startswith(magic):
            raise BadInput(f"This is {kind} archive. Unpack it, and import the folder.")
    text = decode(head).strip()
    if text.startswith("---"):
        return
    if not text.strip("\0"):
        raise NoSkillFile(f"It is empty. {_WHAT_IS}")
    if text.startswith("<") and _WEB_PAGE.search(text):
        raise NoSkillFile(
            "This is a web page, and not the skill that it shows. "
            "Use its download link, or the address of its repository."
        )
    if "\0" in text or head.startswith((b"%PDF", b"{\\rtf")):
        raise NoSkillFile(f"This is neither an archive nor a SKILL.md. {_WHAT_IS}")
    if _WORKFLOW.search(text):
        raise BadInput(
            "This is a SkillScript workflow, and not a packed skill. Save it as workflow.skill "
            "beside a SKILL.md, and import their folder."
        )
