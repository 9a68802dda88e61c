"""Every place of this machine that skills are read from, or would be if it were there."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from dabhand.documents.drive.attached.setting import HostFolder
from dabhand.skills.in_folder import NEVER_PART
from dabhand.skills.survey import MOST_DEPTH

IN_ATTACHED = (".agents/skills", ".claude/skills")


def skill_places(folders: Sequence[Path], hosts: Sequence[HostFolder]) -> Iterator[Path]:
    """As they really are, with links followed. It blocks."""
    for folder in folders:
        yield from _led_to(folder, MOST_DEPTH)
    for host in hosts:
        for place in IN_ATTACHED:
            yield from _led_to(host.location / place, MOST_DEPTH, within=_real(host.location))


def _led_to(path: Path, depth: int, within: Path | None = None) -> Iterator[Path]:
    """The place itself, and those that links in it lead to."""
    real = _real(path)
    if within is None or within in real.parents:
        yield real
        for link, left in _links(str(real), depth):
            yield from _led_to(Path(link), left, within)


def _links(folder: str, depth: int) -> Iterator[tuple[str, int]]:
    """Each with the depth that is left. Of a skill's own, only its SKILL.md can lead out."""
    try:
        with os.scandir(folder) as listing:
            entries = [one for one in listing if one.name not in NEVER_PART and depth >= 0]
    except OSError:
        return
    for entry in [one for one in entries if one.name.lower() == "skill.md"] or entries:
        if entry.is_symlink():
            yield entry.path, depth - 1
        elif entry.is_dir():
            yield from _links(entry.path, depth - 1)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises for links that go round in a ring.
