"""Reading DABHAND_DRIVE_FOLDERS: `Finance=/mnt/finance; /srv/Shared:rw`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from os.path import expanduser
from pathlib import Path

from dabhand.conversations.paths import clean_path
from dabhand.errors import BadInput, NeedsOperator
from dabhand_kit.clutter import is_clutter

_ENTRY = re.compile(r"(?:(?P<name>[^=/]+)=)?\s*(?P<path>.*?)\s*(?::(?P<mode>ro|rw))?", re.I)


@dataclass(frozen=True)
class HostFolder:
    name: str
    location: Path
    read_only: bool


def host_folders(setting: str | None, is_stored: Callable[[str], bool]) -> list[HostFolder]:
    """None is given a name that would hide what the drive already stores."""
    folders: dict[str, HostFolder] = {}
    for entry in filter(None, map(str.strip, re.split(r"[;\n]", setting or ""))):
        name, location, read_only = _read(entry)
        while is_stored(name):
            name += " (attached)"
        if name in folders:
            raise _wrong(entry, f"another folder is named '{name}' too")
        folders[name] = HostFolder(name, location, read_only)
    return list(folders.values())


def _read(entry: str) -> tuple[str, Path, bool]:
    parts = _ENTRY.fullmatch(entry)
    assert parts
    location = Path(expanduser(parts["path"].strip("\"'")))  # noqa: PTH111 (Path's raises)
    if not location.is_absolute():
        raise _wrong(entry, "the folder's path must start with / or ~")
    try:
        name = clean_path((parts["name"] or location.name).strip())
    except BadInput:
        name = ""
    if not name or "/" in name or is_clutter(name):
        raise _wrong(entry, "it needs a plain name")
    return name, location, (parts["mode"] or "ro").lower() == "ro"


def _wrong(entry: str, why: str) -> NeedsOperator:
    return NeedsOperator(
        f"DABHAND_DRIVE_FOLDERS cannot use '{entry}': {why}. "
        "Write it like Finance=/mnt/finance; Shared=/srv/shared:rw"
    )
