"""Reading a piece of code with the parser for its language, or else as text."""

import re

from dabhand_kit.scan import plain
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.javascript import JavaScript
from dabhand_kit.scan.languages import Language
from dabhand_kit.scan.python import Python
from dabhand_kit.scan.shell import Shell
from dabhand_kit.scan.values import MARKS


def new_effects() -> Effects:
    return Effects(_follow)


def read_code(effects: Effects, language: Language, text: str, first_line: int | None) -> bool:
    """Whether it was read by its syntax. With no `first_line`, all is noted on the line in hand."""
    effects.language = language
    try:
        if language == "python":
            parsed = Python(effects, first_line).read(text)
        elif language == "shell":
            parsed = Shell(effects, first_line).read(text)
        else:
            parsed = language != "other" and JavaScript(effects, first_line).read(text, language)
    except (RecursionError, MemoryError):
        parsed = False
    if not parsed:
        plain.read(effects, text, first_line)
    return parsed


def _follow(effects: Effects, language: Language, text: str, given: str) -> str:
    if language != "shell":
        # Outside a string, a mark is no Python and no JavaScript.
        read_code(effects, language, re.sub(f"[{MARKS}]+", "_", text), None)
        return given
    shell = Shell(effects, None, given)
    if not shell.read(text):
        plain.read(effects, text, None)
    return shell.output
