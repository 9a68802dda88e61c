"""The documents inside a zip, or inside an email that carries several."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from dabhand_kit.job import INPUT, job
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import archive, mail, refusals
from dabhand_kit.reading.formats.kinds import kind_of, parsing

Members = dict[str, bytes]

_DEEPEST = 5
_LONGEST_NAME = 200
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NOTE = "message.eml"


@job
def unpack() -> list[str]:
    """Writes each member to a file named by its place in the list of paths."""
    members = members_of(INPUT.read_bytes())
    for index, content in enumerate(members.values()):
        Path(str(index)).write_bytes(content)
    return list(members)


def members_of(data: bytes) -> Members:
    """By path, through every level. None, if the file is one document. Raises `Unreadable`."""
    return _members(data, archive.Allowance(), 1)


def content_at(path: Path) -> bytes:
    """As `path.read_bytes()`, but it may lead into a zip or an email: `weeks.zip/45.csv`."""
    if holder := next((above for above in path.parents if above.is_file()), None):
        with suppress(KeyError):
            return members_of(holder.read_bytes())[path.relative_to(holder).as_posix()]
        raise FileNotFoundError(path)
    return path.read_bytes()


def _members(data: bytes, allowance: archive.Allowance, depth: int) -> Members:
    if (kind := kind_of(data)) not in ("zip", "eml", "msg"):
        return {}
    if depth > _DEEPEST:
        raise Unreadable(f"lies inside {_DEEPEST} zips or emails. Unpack it and add the files.")
    with parsing():
        if kind == "zip":
            return _opened(archive.entries(data, allowance), allowance, depth)
        message = mail.parse(data)
        attached = _opened(mail.take_documents(message), allowance, depth, taken=[_NOTE])
        # A covering note and one attachment are one document: either may hold the date.
        return {_NOTE: message.as_bytes(), **attached} if len(attached) > 1 else {}


def _opened(
    entries: Iterable[tuple[str, bytes]],
    allowance: archive.Allowance,
    depth: int,
    taken: Iterable[str] = (),
) -> Members:
    members: Members = {}
    used = set(taken)
    for written, content in entries:
        used.add(path := next(name for name in _spellings(written) if name not in used))
        try:
            inner = _members(content, allowance, depth + 1)
        except Unreadable as why:
            inner, content = {}, _refused(content, why)
        members |= {f"{path}/{name}": each for name, each in inner.items()} or {path: content}
    return members


def _refused(content: bytes, why: Unreadable) -> bytes:
    """Read by itself, an inner zip would get a fresh allowance, so it must stay shut."""
    with suppress(Unreadable):
        if kind_of(content) in ("zip", "eml", "msg"):
            return refusals.stand_in(why, hashlib.sha256(content).hexdigest())
    return content


def _spellings(written: str) -> Iterator[str]:
    """A path that the server accepts, and then "name (2).docx" and so on."""
    written = _CONTROL.sub("", unicodedata.normalize("NFC", written))
    parts = [part for part in re.split(r"[/\\]", written) if part not in ("", ".", "..")]
    fitted = (part.encode()[-_LONGEST_NAME:].decode(errors="ignore") for part in parts)
    path = PurePosixPath("/".join(fitted) or "with no name")
    yield str(path)
    yield from (str(path.with_name(f"{path.stem} ({n}){path.suffix}")) for n in count(2))
