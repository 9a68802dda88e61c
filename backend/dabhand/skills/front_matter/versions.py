"""Raising the version that a SKILL.md states."""

import re
from collections.abc import Iterable

from dabhand.skills.front_matter.splicing import with_keys
from dabhand.text import decode

_NUMBER = re.compile(r"v?(\d{1,9}(?:\.\d{1,9}){0,3})")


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
    return with_keys(decode(content), {"version": version}).encode()


def _parts(version: str | None) -> tuple[int, ...]:
    found = _NUMBER.match(version or "")
    return tuple(map(int, found[1].split("."))) if found else ()
