"""Changing some keys of a SKILL.md, and leaving every other line as its author wrote it."""

import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from dabhand.skills.front_matter.entries import Entry, entries_of
from dabhand.skills.front_matter.fences import parts_of
from dabhand.skills.front_matter.packing import BUNDLE_NOTE, KEYS_NOTE, packed, unpacked
from dabhand.skills.front_matter.repairs import Repairs
from dabhand.skills.front_matter.spelling import usual
from dabhand.skills.front_matter.writing import as_yaml, skill_text
from dabhand.skills.skill import BrokenSkill

Keys = dict[str, Any]


def keys_in(text: str) -> Keys:
    """As they stand in the file. Raises `BrokenSkill`."""
    return Repairs().keys_of(parts_of(text).source)


def with_keys(text: str, changes: Mapping[str, Any]) -> str:
    """Each key stays where it was, at the top or under `metadata`. None removes one."""
    parts, old = parts_of(text), keys_in(text)
    new = _changed(old, changes)
    lines, start = text.split("\n"), parts.first_line - 1
    end = start + parts.source.count("\n")
    spliced = "\n".join([*lines[:start], *_spliced(lines[start:end], old, new), *lines[end:]])
    with suppress(BrokenSkill):
        if keys_in(spliced) == new:
            return spliced
    return skill_text(new, parts.body)  # Its layout is too odd to keep.


def _changed(old: Keys, changes: Mapping[str, Any]) -> Keys:
    keys = dict(unpacked(old))
    metadata = dict(keys["metadata"]) if isinstance(keys.get("metadata"), dict) else {}
    for key, value in changes.items():
        places = [(one, own) for one in (keys, metadata) for own in one if usual(own) == key]
        for holder, own in places[value is not None :]:
            del holder[own]
        if value is not None:
            holder, own = places[0] if places else (metadata if key == "version" else keys, key)
            holder[own] = value
    if metadata or isinstance(keys.get("metadata"), dict):
        keys["metadata"] = metadata
    notes = old["metadata"] if isinstance(old.get("metadata"), dict) else {}
    if KEYS_NOTE in notes:
        keys = packed(keys)
    if BUNDLE_NOTE in notes:
        keys["metadata"] = {**keys.get("metadata", {}), BUNDLE_NOTE: notes[BUNDLE_NOTE]}
    return keys


def _spliced(lines: list[str], old: Keys, new: Keys) -> Iterator[str]:
    before, entries = entries_of("\n".join(lines))
    yield from before
    at = len(before)
    for entry in entries:
        own, at = lines[at : at + 1 + len(entry.more)], at + 1 + len(entry.more)
        if old.get(entry.key) == new.get(entry.key):
            yield from own
            continue
        # Gaps and comments after a value are about the next key.
        last = max(n for n, line in enumerate(own) if line.strip() and line[0] != "#")
        if entry.key in new:
            yield from _rewritten(entry, own[: last + 1], old.get(entry.key), new[entry.key])
        yield from own[last + 1 :]
    if added := {key: value for key, value in new.items() if key not in old}:
        yield from as_yaml(added).splitlines()


def _rewritten(entry: Entry, lines: list[str], old: object, new: object) -> list[str]:
    is_block = len(lines) > 1 and entry.value[:1] in ("", "#")
    if not (is_block and isinstance(old, dict) and isinstance(new, dict) and new):
        return as_yaml({entry.key: new}).splitlines()
    indent = next(line.removesuffix(line.lstrip()) for line in lines[1:] if line.strip())
    inner = _spliced(textwrap.dedent("\n".join(lines[1:])).split("\n"), old, new)
    return [lines[0], *(indent + line if line else "" for line in inner)]
