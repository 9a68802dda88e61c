"""The skill that a message picks with `/`, and the files that it names with `@`."""

import re
from collections.abc import Container
from pathlib import PurePosixPath

_SKILL = re.compile(r"/([\w-]+)(?!\S)")
_FILE = re.compile(r'(?<![A-Za-z0-9_.@])@(?:"([^"\n]+)"|(\S*[^\s.,;:!?]))')


def picked_skill(text: str, known: Container[str]) -> str | None:
    """Any other word after a slash is just text, such as a path."""
    found = _SKILL.match(text)
    return found[1] if found and found[1] in known else None


def named_files(text: str) -> list[str]:
    return [quoted or plain for quoted, plain in _FILE.findall(text)]


def gist(text: str) -> str:
    """With no skill, and files by their names alone, so that titles differ from the start."""
    words = text[found.end() :] if (found := _SKILL.match(text)) else text
    return _FILE.sub(lambda file: PurePosixPath(file[1] or file[2]).name, words).strip() or text
