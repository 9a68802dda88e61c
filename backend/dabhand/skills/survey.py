"""Walking a folder of skills again and again, and reading only what has changed."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from dabhand.skills.front_matter import read_skill
from dabhand.skills.in_folder import NEVER_PART, InFolder
from dabhand.skills.skill import BrokenSkill, Problem
from dabhand.text import well_formed

MOST_DEPTH = 4
_MOST_INSTRUCTION_BYTES = 1_000_000
_SETTLING_NS = 2_500_000_000
"""Some file systems keep times to two seconds, so a second write may leave them as they were."""

Stamp = tuple[int, int, int, int]
Outcome = InFolder | Problem


def stamp_of(status: os.stat_result) -> Stamp | None:
    """The same until the next change. None if the last was too recent for that to hold."""
    if abs(time.time_ns() - status.st_ctime_ns) < _SETTLING_NS:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@dataclass(slots=True)
class _Place:
    """A folder, as it was last seen: either a skill, or what may hold some."""

    stamp: Stamp | None = None
    inside: tuple[str, ...] = ()
    file: str = ""
    names: frozenset[str] = frozenset()
    file_stamp: Stamp | None = None
    content_hash: int = 0
    outcome: Outcome | None = None


class Survey:
    """It blocks, and is for one thread at a time. Paths are text, since `Path` is slow to make."""

    def __init__(self, top: Path) -> None:
        self._top = str(top)
        self._places: dict[str, _Place] = {}

    @property
    def size(self) -> int:
        """How many folders the last walk took."""
        return len(self._places)

    def walk(self) -> list[Outcome]:
        """In the order of their paths. One that has not changed is the object that it was."""
        seen: dict[str, _Place] = {}
        self._visit(self._top, MOST_DEPTH, seen)
        self._places = seen
        return [place.outcome for place in seen.values() if place.outcome]

    def _visit(self, folder: str, depth: int, seen: dict[str, _Place]) -> None:
        place = self._places.get(folder) or _Place()
        try:
            stamp = stamp_of(os.stat(folder))  # noqa: PTH116
            if not stamp or stamp != place.stamp:
                _list(folder, place)
        except OSError:
            return
        place.stamp, seen[folder] = stamp, place
        if place.file:
            _refresh(place)
        elif depth:
            for inner in place.inside:
                self._visit(inner, depth - 1, seen)


def _list(folder: str, place: _Place) -> None:
    with os.scandir(folder) as listing:
        entries = {entry.name: entry for entry in listing if entry.name not in NEVER_PART}
    own = min((name for name in entries if name.lower() == "skill.md"), default="")
    file = entries[own].path if own else ""
    if (names := frozenset(entries if own else ())) != place.names:
        place.file, place.names = file, names
        place.file_stamp = place.outcome = None
    # A link that leads nowhere today may lead to a folder tomorrow.
    folders = (one.path for one in entries.values() if one.is_symlink() or one.is_dir())
    place.inside = () if own else tuple(sorted(folders))


def _refresh(place: _Place) -> None:
    try:
        status = os.stat(place.file)  # noqa: PTH116
        if (stamp := stamp_of(status)) and stamp == place.file_stamp:
            return
        place.file_stamp = stamp
        if status.st_size > _MOST_INSTRUCTION_BYTES:
            raise BrokenSkill("It is larger than 1 MB. Move the detail to files in references/.")
        file = Path(place.file)
        content = file.read_bytes() if status.st_size else b""  # A pipe would never end.
        if hash(content) != place.content_hash or not isinstance(place.outcome, InFolder):
            skill = read_skill(content, well_formed(file.parent.name))
            place.outcome = InFolder(skill, file, place.names)
            place.content_hash = hash(content)
    except BrokenSkill as error:
        place.outcome = Problem(file=place.file, line=error.line, message=str(error))
    except OSError as error:
        message = f"It cannot be read: {error.strerror}."
        place.file_stamp, place.outcome = None, Problem(file=place.file, line=1, message=message)
