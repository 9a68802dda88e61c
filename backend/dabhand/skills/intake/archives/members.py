"""What an archive of any format holds, and which names it may give them."""

import posixpath
import re
import unicodedata
from dataclasses import dataclass

from dabhand.errors import BadInput, TooLarge
from dabhand.skills.intake.archives.spool import Stored
from dabhand.skills.intake.limits import MOST_DEPTH
from dabhand.wording import shortened

_ABSOLUTE = re.compile(r"/|[A-Za-z]:")
_ASK = "Nothing was imported. Ask its author for a copy without it."


@dataclass(frozen=True, slots=True)
class FileMember:
    path: str
    stored: Stored
    mode: int
    """0 where the archive does not say."""


@dataclass(frozen=True, slots=True)
class LinkMember:
    path: str
    target: str
    """From the link's folder."""


Member = FileMember | LinkMember


def decoded(name: bytes) -> str:
    """Most programs write UTF-8, and many do not say so. Windows writes its old code page."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("cp437")


def spelt(name: str) -> str:
    """The same whether Windows, macOS or Linux wrote it."""
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def is_absolute(path: str) -> bool:
    return bool(_ABSOLUTE.match(path))


def path_of(name: str) -> str:
    """From the top of the archive, which is itself ""."""
    if len(name) > 1024:
        raise TooLarge(f"The path {shown(name)} is longer than 1,024 characters. Shorten it.")
    parts = (path := posixpath.normpath(spelt(name))).split("/")
    if is_absolute(path) or parts[0] == "..":
        raise BadInput(f"A path leaves the archive: {shown(name)}. {_ASK}")
    if len(parts) > MOST_DEPTH:
        raise TooLarge(f"{shown(name)} is more than {MOST_DEPTH} folders deep. Move it up.")
    return "" if path == "." else path


def leaving(link: LinkMember) -> BadInput:
    where = f"{shown(link.path)} points to {shown(link.target)}"
    return BadInput(f"A link leaves the archive: {where}. {_ASK}")


def device(path: str) -> BadInput:
    return BadInput(f"{shown(path)} is a device, a pipe or a socket, and not a file. {_ASK}")


def damaged() -> BadInput:
    return BadInput("The archive is damaged or cut short. Download or pack it again.")


def shown(name: str) -> str:
    return repr(shortened(name, 120)).replace("\\\\", "\\")
