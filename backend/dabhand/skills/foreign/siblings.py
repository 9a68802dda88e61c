"""The other skills that a skill refers to, by the names that its author knew."""

import re
from collections.abc import Mapping

from dabhand.skills.found import Found

_NAME = re.compile(r"[\w-]+")
_IN_A_SKILL = re.compile(r"(?:^\.\.|\bskills)/([\w-]+)/(?=(.+))")


def renamed_siblings(name: str, skills: Mapping[str, Found]) -> dict[str, str]:
    """Of those that came with this skill, and itself: each one's name here, by its old one."""
    if not ((own := skills.get(name)) and own.origin):
        return {}
    siblings = [*(one for one in skills.values() if one.origin == own.origin), own]
    return {one.original_name: one.skill.name for one in siblings if one.original_name}


def named_in(text: str, renamed: Mapping[str, str]) -> dict[str, str]:
    words = set(_NAME.findall(text)) if renamed else set()
    return {old: new for old, new in renamed.items() if old in words}


def skill_and_file(path: str) -> tuple[str, str] | None:
    """Of `../other/SKILL.md`, or `~/.claude/skills/other/scripts/x.py`."""
    found = _IN_A_SKILL.search(path.replace("\\", "/"))
    return (found[1], found[2]) if found else None
