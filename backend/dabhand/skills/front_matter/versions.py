"""Raising the version that a SKILL.md states."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from dabhand.skills.front_matter.fences import parts_of
from dabhand.skills.front_matter.packing import packed
from dabhand.skills.front_matter.reader import read_skill
from dabhand.skills.front_matter.writing import skill_text
from dabhand.skills.skill import BrokenSkill, Skill
from dabhand.text import decode

_NUMBER = re.compile(r"v?(\d{1,9}(?:\.\d{1,9}){0,3})")
_STATED = re.compile(r"[ \t]*+version:")


def raised(stated: str | None, published: Iterable[str | None]) -> str:
    """The one that its author states, if that is above all that have been published."""
    own, highest = _parts(stated), max(map(_parts, published), default=())
    if stated and own > highest and any(own):
        return stated
    if not highest:
        return "1.0"
    *first, last = highest if len(highest) > 1 else (*highest, 0)
    return ".".join(map(str, (*first, last + 1)))


def with_version(content: bytes, version: str) -> bytes:
    """One line changes, so that the rest stays as its author wrote it, if that can be done."""
    skill = read_skill(content, "skill")
    if skill.version == version:
        return content
    wanted = _but_for_keys(replace(skill, version=version))
    for text in _edits(decode(content), version):
        with suppress(BrokenSkill):
            if _but_for_keys(read_skill(text.encode(), "skill")) == wanted:
                return text.encode()
    metadata = skill.keys.get("metadata")
    keys = {key: value for key, value in skill.keys.items() if key != "version"}
    keys["metadata"] = {**(metadata if isinstance(metadata, dict) else {}), "version": version}
    return skill_text(packed(keys), skill.body).encode()


def _parts(version: str | None) -> tuple[int, ...]:
    found = _NUMBER.match(version or "")
    return tuple(map(int, found[1].split("."))) if found else ()


def _edits(text: str, version: str) -> Iterator[str]:
    parts, lines = parts_of(text), text.split("\n")
    start = parts.first_line - 1
    end = start + parts.source.count("\n")

    def spliced(first: int, after: int, line: str) -> str:
        return "\n".join([*lines[:first], f'{line} "{version}"', *lines[after:]])

    for at in reversed(range(max(start, end - 100), end)):
        if found := _STATED.match(lines[at]):
            yield spliced(at, at + 1, found[0])
    for at in range(start, end):
        if lines[at].rstrip() == "metadata:":
            indent = lines[at + 1].removesuffix(lines[at + 1].lstrip()) or "  "
            yield spliced(at + 1, at + 1, f"{indent}version:")
            return
    yield spliced(end, end, "metadata:\n  version:")


def _but_for_keys(skill: Skill) -> Skill:
    return replace(skill, keys={}, fault=None)
