"""What Finder, Windows and programmers' tools leave in a folder."""

import re

_LEFTOVER = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|Icon\r|\.(?:Spotlight-V100|Trashes|fseventsd|AppleDouble)"
    r"|(?:eh)?Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|.*Zone\.Identifier|~\$.*"
    r"|pax_global_header|PaxHeaders?(?:\.\w+)?|\.git|\.venv|__pycache__",
    re.IGNORECASE,
)
_INSTRUCTIONS = re.compile(r"skill(?: ?\(\d+\))?(?:\.md){1,2}(?:\.txt)?", re.IGNORECASE)


def is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.fullmatch(name))


def is_instructions(name: str) -> bool:
    """SKILL.md, also as Notepad or a second download names it."""
    return bool(_INSTRUCTIONS.fullmatch(name))
