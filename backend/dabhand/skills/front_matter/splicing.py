"""Changing some keys of a SKILL.md, or its body, and leaving the rest as its author wrote it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from dabhand.skills.front_matter.comments import Line, comments_in, lines_of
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
    # Its layout is too odd to keep.
    comments = [one.lstrip() for one in comments_in(lines_of(lines[start:end]))]
    return skill_text(new, parts.body).replace("---", "\n".join(["---", *comments]), 1)


def with_body(text: str, body: str) -> str:
    old, text = parts_of(text).body, text.rstrip()
    if not text.endswith(old):  # The whole file is in a code fence.
        return skill_text(keys_in(text), body)
    return f"{text.removesuffix(old).rstrip()}\n\n{body}\n"


def _changed(old: Keys, changes: Mapping[str, Any]) -> Keys:
    keys = dict(unpacked(old))
    metadata = dict(keys["metadata"]) if isinstance(keys.get("metadata"), dict) else {}
    # A new version goes under `metadata`, unless that holds text or a list, which would be lost.
    for_version = keys if keys.get("metadata") and not metadata else metadata
    for key, value in changes.items():
        places = [(one, own) for one in (keys, metadata) for own in one if usual(own) == key]
        for holder, own in places[value is not None :]:
            del holder[own]
        if value is not None:
            holder, own = places[0] if places else (for_version if key == "version" else keys, key)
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
    added = {key: value for key, value in new.items() if key not in old}
    at = len(before)
    for entry in entries:
        key, own = entry.key, lines[at : at + 1 + len(entry.more)]
        at += len(own)
        if old.get(key) == new.get(key):
            yield from own
        elif key in new:
            yield from _rewritten(entry, lines_of(own), old.get(key), new[key])
        elif renamed := next((name for name in added if added[name] == old.get(key)), None):
            del added[renamed]
            yield from [own[0].replace(key, _scalar(renamed), 1), *own[1:]]
        else:
            value, after = _apart(lines_of(own))
            yield from [*comments_in(value), *after]
    if added:
        yield from as_yaml(added).splitlines()


def _apart(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Gaps and comments after a value are about what comes next."""
    end = max(n for n, line in enumerate(lines, 1) if line.code.strip())
    return lines[:end], [line.text for line in lines[end:]]


def _rewritten(entry: Entry, lines: list[Line], old: object, new: object) -> list[str]:
    (head, *block), after = _apart(lines)
    if block and new and entry.value[:1] in ("", "#"):
        if isinstance(old, dict) and isinstance(new, dict):
            return [head.text, *_within(block, old, new), *after]
        if isinstance(old, list) and isinstance(new, list):
            return [head.text, *_relisted(block, old, new), *after]
    first, *rest = as_yaml({entry.key: new}).splitlines()
    return [first + head.comment, *comments_in(block), *rest, *after]


def _within(block: list[Line], old: Keys, new: Keys) -> list[str]:
    indent = _indent_of(block)
    inner = [line.text.removeprefix(indent) for line in block]
    # A comment may stand further left than the keys.
    outdented = {line.text for line in block if not line.text.startswith(indent)}
    spliced = _spliced(inner, old, new)
    return [indent + line if line and line not in outdented else line for line in spliced]


def _relisted(block: list[Line], old: list[Any], new: list[Any]) -> Iterator[str]:
    indent = _indent_of(block)
    starts = [n for n, line in enumerate(block) if line.code.startswith(f"{indent}-")]
    # The comments above an entry go with it.
    ends = [
        start + len(_apart(block[start:end])[0]) for start, end in pairwise([*starts, len(block)])
    ]
    edges = [0, *ends] if len(ends) == len(old) else [0] * len(old) + [len(block)]
    matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)])
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        own = block[edges[start] : edges[end]]
        if change == "equal":
            yield from (line.text for line in own)
            continue
        yield from (indent + comment.lstrip() for comment in comments_in(own))
        fresh = as_yaml({"entries": new[new_start:new_end]}).splitlines()[1:]
        yield from (indent + line for line in fresh)


def _indent_of(block: list[Line]) -> str:
    first = next(line.code for line in block if line.code.strip())
    return first.removesuffix(first.lstrip())


def _scalar(text: str) -> str:
    return as_yaml({text: {}}).removesuffix(": {}\n")
