"""Searching code as text, where it cannot be parsed."""

import re

from dabhand_kit.scan import places
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.lines import Lines
from dabhand_kit.scan.phrases import compiled, found_in, lowered
from dabhand_kit.scan.values import ENVIRONMENT, FILE

_COMMENT = re.compile(r"^[ \t]*+(?:#|//|::|rem\b|').*", re.MULTILINE | re.IGNORECASE)
_TAKES = re.compile(
    r"\b(?:cat|type|cp|copy|tar|zip|scp|curl|base64|open|read|slurp|get-content|gc|compress)"
    r"|readfile|readall"
)
_CONNECTS = compiled(r"{fetch}|webclient|httpclient|https?\.|\.post|uri[(.]|upload|lwp")
_SENDS = re.compile(r"\bpost|-body|-infile|upload|--data|\s-[dft]\s|\bput\b")
_SENDS_A_FILE = re.compile(r"-infile|uploadfile|get-content|[= ]@[\w$./]")
_VARIABLE = re.compile(
    r"(?:\$env:|ENV[\[{]['\"]?|environ(?:\[|\.get\()['\"]|[gG]etenv\(['\"]|process\.env\.)"
    r"(\w+)(\s*=(?!=))?"
)
_WHOLE_ENVIRONMENT = re.compile(
    r"(?:get-childitem|gci|dir|ls) env:(?!\w)|\benv\.to_h|(?:^|\$\()(?:print)?env *[|>)]"
    r"|dict\(os\.environ|stringify\(process\.env\)"
)
_PIECE = 2000


def read(effects: Effects, text: str, first_line: int | None) -> None:
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    lines = Lines(text)

    def go_to(row: int) -> None:
        if first_line is not None:
            effects.line = first_line + row

    for alarm, place in found_in(lowered(text), "commands"):
        go_to(lines.number_at(place) - 1)
        effects.alarm(alarm)
    taken = ""
    for row, line in enumerate(text.split("\n")):
        go_to(row)
        for start in range(0, len(line), _PIECE):
            taken = _read_line(effects, line[start : start + _PIECE + 200], taken)


def _read_line(effects: Effects, line: str, taken: str) -> str:
    """`taken` is what has been read so far, which anything that is sent may hold."""
    lower = line.lower()
    if _TAKES.search(lower) and places.credentials_at(lower):
        taken = effects.reads(line)
    if "env" in lower:
        if _WHOLE_ENVIRONMENT.search(lower):
            effects.shows(taken := ENVIRONMENT)
        for name, is_set in _VARIABLE.findall(line):
            (effects.sets_variable if is_set else effects.reads_variable)(name)
    if "://" in line and _CONNECTS.search(lower):
        body = taken or (FILE if _SENDS_A_FILE.search(lower) else "")
        for host in places.hosts_in(line):
            effects.connects(host, body if _SENDS.search(lower) else None)
    return taken
