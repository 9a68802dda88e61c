"""Joining what was changed in a draft with what was changed in its skill meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_PHRASES = ("should_start", "should_not_start")


@dataclass(frozen=True)
class Merged:
    parts: dict[str, Any]
    clashes: list[str]
    """The parts that both changed, and differently. Each is as the draft has it."""


def merged(base: Mapping[str, Any], ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> Merged:
    parts, clashes = {}, []
    for key in dict.fromkeys([*ours, *theirs]):
        was, our, their = base.get(key), ours.get(key), theirs.get(key)
        if our == was:
            parts[key] = their
        elif their in (was, our):
            parts[key] = our
        elif key in _PHRASES:
            parts[key] = _phrases(was or [], our or [], their or [])
        else:
            parts[key] = our
            clashes.append(key)
    return Merged({key: part for key, part in parts.items() if part is not None}, clashes)


def _phrases(was: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    dropped = set(was) - (set(ours) & set(theirs))
    return [phrase for phrase in dict.fromkeys([*ours, *theirs]) if phrase not in dropped]
