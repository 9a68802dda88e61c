"""The variables in a skill's text. Each is replaced as plain text, and no value is read again."""

import re
from collections.abc import Mapping

FOLDER = (
    r"\$\{(?P<braced>SKILL_DIR|CLAUDE_SKILL_DIR|CLAUDE_PLUGIN_ROOT)\}"
    r"|\$(?P<bare>SKILL_DIR|CLAUDE_SKILL_DIR|CLAUDE_PLUGIN_ROOT)\b"
    r"|\{\{baseDir\}\}|(?<!\$)\{baseDir\}"
    # Authors make up their own, which are taken for the folder only at the start of a path.
    r"|(?i:(?:\$?\{|<)skill[-_ ](?:dir|directory|path|root)[}>]|\$SKILL_(?:ROOT|PATH))(?=/)"
)
_ARGUMENTS = r"\$ARGUMENTS\[(?P<index>\d{1,3})\]|\$\{ARGUMENTS\}|\$ARGUMENTS\b"
_NUMBERED = r"(?<![\w$\\])(?P<at>@?)\$(?P<number>\d)(?![\w%+]|[.,]\d)"
_FOLDERS = re.compile(FOLDER)
_ANY = re.compile(f"(?P<folder>{FOLDER})|{_ARGUMENTS}|{_NUMBERED}")
_TAKES_ARGUMENTS = re.compile(rf"{_ARGUMENTS}|@\$\d")

_WORD = re.compile(r"""@?"([^"]*)"(?!\S)|'([^'\s][^']*)'(?!\S)|(\S+)""")
_CODE = re.compile(r"(?ms:^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z))|`[^`\n]*`|(?m:^(?: {4}|\t).*)")
_PRICE = re.compile(
    r"\$\d(?:[\dkKMB]|[.,]\d|[-\u2013/]\$?[\da-z]| (?:per|each|an?|off|million|billion)\b)"
    r"|(?i:\b(?:costs?|prices?|pay|fees?|charges?|spend|worth|only|under|over)\b\W{1,3}"
    r"(?:(?:is|of|about|just) )?)\$\d"
)
_MOST_ADDED = 200_000


def with_folders(text: str, folders: Mapping[str, str]) -> str:
    return _FOLDERS.sub(lambda found: _folder(found, folders), text)


def takes_arguments(text: str) -> bool:
    return bool(_TAKES_ARGUMENTS.search(text))


def with_all(text: str, folders: Mapping[str, str], arguments: str, has_hint: bool) -> str:
    """`$1` is also a price, and a shell's parameter, so it is left wherever it could be either."""
    words = ["".join(parts) for parts in _WORD.findall(arguments)]
    is_numbered = (has_hint or takes_arguments(text)) and not _PRICE.search(text)
    prose = _CODE.sub(_blanked, text)

    def is_argument(found: re.Match[str]) -> bool:
        return prose[found.start()] != "\0" and bool(found["at"] or is_numbered)

    # Agents differ on where the count starts.
    first = 0 if any(f["number"] == "0" and is_argument(f) for f in _ANY.finditer(text)) else 1
    room = _MOST_ADDED

    def value(found: re.Match[str]) -> str:
        nonlocal room
        if found["folder"]:
            return _folder(found, folders)
        if found["number"] and not is_argument(found):
            return found[0]
        if found["number"]:
            word = _nth(words, int(found["number"]) - first)
            given = word.removeprefix("@") if found["at"] else word or found[0]
        else:
            given = _nth(words, int(found["index"])) if found["index"] else arguments
        room -= len(given)
        return given if room >= 0 else "(the same arguments)"

    return _ANY.sub(value, text)


def _folder(found: re.Match[str], folders: Mapping[str, str]) -> str:
    return folders[found["braced"] or found["bare"] or "SKILL_DIR"]


def _blanked(code: re.Match[str]) -> str:
    """Backticks round a lone `$1` only set it off."""
    return code[0] if re.fullmatch(r"`@?\$\d`", code[0]) else "\0" * len(code[0])


def _nth(words: list[str], index: int) -> str:
    return words[index] if index < len(words) else ""
