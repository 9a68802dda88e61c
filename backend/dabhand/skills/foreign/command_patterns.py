"""Whether a shell command keeps to patterns such as the `git:*` of `Bash(git:*)`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

_PIECE = re.compile(
    r"""(?P<redirection>\d?[<>]+&[\d-]|&?\d?[<>]+)|(?P<joint>[;&|\n]+)"""
    r"""|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|<>'"\\])+|(?P<stray>\S)""",
    re.DOTALL,
)
_LITERAL = re.compile(r"""\\.|'[^']*'|("(?:\\.|[^"\\])*")""", re.DOTALL)
_FILTERS = frozenset(("head", "tail", "grep", "wc", "uniq", "cut", "tr", "jq", "cat", "sort"))


def is_covered(command: str, patterns: Sequence[str]) -> bool:
    """Every part must be, and what cannot be read with certainty is not."""
    parts = list(_parts(command.replace("\\\n", " ")))
    return bool(patterns) and all(
        words is not None
        and (
            words[0] == "cd"
            or (is_piped and words[0] in _FILTERS)
            or any(_fits(words, pattern) for pattern in patterns)
        )
        for words, is_piped in parts
    )


def _parts(command: str) -> Iterator[tuple[list[str] | None, bool]]:
    """The words of each simple command, and whether a pipe feeds it."""
    words: list[str] = []
    is_piped = False
    for piece in _PIECE.finditer(f"{command}\n"):
        if piece["joint"]:
            if words:
                yield words, is_piped
            words, is_piped = [], piece["joint"].strip() == "|"
        elif piece["stray"] or _may_hide_a_command(piece[0]):
            yield None, False
            return
        elif not piece["redirection"]:
            words.append(piece[0])


def _may_hide_a_command(word: str) -> bool:
    live = _LITERAL.sub(lambda part: part[1] or "", word)
    unquoted = _LITERAL.sub("", word)
    return "`" in live or "$(" in live or "(" in unquoted or unquoted.startswith(("#", "$'"))


def _fits(words: list[str], pattern: str) -> bool:
    start, star, _ = pattern.replace(":*", " *").partition("*")
    said, wanted = _plain(words), _plain(start.split())
    if not star:
        return said == wanted
    return f"{said} ".startswith(f"{wanted} " if start.endswith(" ") else wanted)


def _plain(words: list[str]) -> str:
    """A skill's files are not where its author had them, so only their names are compared."""
    names = (word.strip("\"'") for word in words)
    names = (PurePosixPath(n).name if "." in n and "://" not in n else n for n in names)
    return " ".join("python" if name == "python3" else name for name in names)
