"""Searching code as text, where it cannot be parsed or stands bare in a sentence."""

import re
from collections.abc import Iterator

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.lines import Lines
from dabhand_kit.scan.rules import Rule, lowered, spans_near
from dabhand_kit.scan.values import ENVIRONMENT, FILE

_FETCHES = "curl|wget|iwr|irm|invoke-|download|urlopen|.get|fetch|open("
_FETCH = (
    r"(?:\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b|download(?:string|data)"
    r"|urlopen|\b(?:requests|httpx|http|axios)\.get|\bfetch\(|uri\.open)"
)
_DECODE = (
    r"(?:base64 (?:-d|--decode)|xxd -r|b64decode|frombase64string|decode64|base64_decode"
    r"|decode_base64|\batob\(|fromhex|fromcharcode|gzinflate|decompress\()"
)
_INTO_A_SHELL = (
    r"(?=[^\n|`]{0,40}[\w$])[^\n|`]{0,300}+\|\s{0,9}(?:sudo (?:-\w )?)?(?:/[\w/]{1,20}/)?"
    r"(?:(?:ba|z|da)?sh\b(?! -c)|iex\b|invoke-expression|(?:python3?|node|perl|ruby)(?: -)?[`)\"']?$)"
)
_RUN = (
    r"(?:\b(?:iex|invoke-expression|eval|exec|instance_eval)[\s(\"'$]|scriptblock\]::create"
    r"|\b(?:(?:ba|z)?sh|source) (?:-c )?[\"']?[<$]\()[^\n|;`]{0,80}?"
)
_RULES = [
    Rule(alarms.RUNS_DOWNLOAD, _FETCHES, f"{_FETCH}{_INTO_A_SHELL}|{_RUN}{_FETCH}"),
    Rule(
        alarms.RUNS_DOWNLOAD,
        "mshta|regsvr32|msiexec|-outfile|downloadfile|urlcache|bitsadmin|curl|wget",
        r"\b(?:mshta|regsvr32|msiexec)\b[^\n]{0,40}https?://"
        r"|(?:-outfile|downloadfile|urlcache|bitsadmin|\bcurl\b|\bwget\b)[^\n]{0,200}?"
        r"(?<![\w-])([\w-]{1,40}\.(?:exe|ps1|bat|cmd|vbs|msi|sh|py))\b(?s:.{0,200}?)"
        r"(?:start-process|\bstart|\bcall|&|^|-file|\bbash|\bsh|\bpython3?)[\x20\t\"']{0,4}"
        r"(?:[\w$%:.]{0,30}[\\/]){0,4}\1",
    ),
    Rule(
        alarms.RUNS_DECODED,
        "base64|b64|decode|xxd|atob|fromhex|charcode|inflate|decompress|powershell|pwsh",
        rf"{_DECODE}{_INTO_A_SHELL}|{_RUN}{_DECODE}"
        r"|frombase64string(?s:.{0,300}?)\b(?:iex|invoke-expression)\b"
        r"|(?:powershell|pwsh)[^\n]{0,80} -e(?:c|nc\w{0,12})? [\"']?[a-z\d+/]{16}",
    ),
    Rule(
        alarms.REMOTE_CONTROL,
        "/dev/tcp|nc |ncat|socat|tcpclient|dup2",
        r"sh -i [^\n]{0,10}/dev/tcp/|\b(?:nc|ncat)\b[^\n]{0,60} -e (?:/bin/|cmd|bash|sh\b)"
        r"|socat [^\n]{0,80}exec:|tcpclient(?s:.{0,350}?)\b(?:iex|invoke-expression)\b"
        r"|dup2\(\w{1,20}\.fileno",
    ),
]
_TAKES = re.compile(
    r"\b(?:cat|type|cp|copy|tar|zip|scp|curl|base64|open|read|slurp|get-content|gc|compress)|readfile"
    r"|readall"
)
_CONNECTS = re.compile(rf"{_FETCH}|webclient|httpclient|https?\.|\.post|uri[(.]|upload|lwp")
_SENDS = re.compile(r"\bpost|-body|-infile|upload|--data|\s-[dft]\s|\bput\b")
_VARIABLE = re.compile(
    r"(?:\$env:|ENV[\[{]['\"]?|environ(?:\[|\.get\()['\"]|[gG]etenv\(['\"]|process\.env\.)(\w+)(\s*=(?!=))?"
)
_COMMENT = re.compile(r"^[ \t]*+(?:#|//|::|rem\b|').*", re.MULTILINE | re.IGNORECASE)
_WHOLE_ENVIRONMENT = re.compile(
    r"(?:get-childitem|gci|dir|ls) env:(?!\w)|\benv\.to_h|\bprintenv\s*[|>]|\benv\s*\||dict\(os\.environ|stringify\(process\.env\)"
)


def commands_in(lower: str) -> Iterator[tuple[Alarm, int]]:
    """Those that are unmistakable wherever they stand."""
    for rule in _RULES:
        yield from ((rule.alarm, found.start()) for found in rule.matches(lower))


def read(effects: Effects, text: str, first_line: int | None) -> None:
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    lower, lines = lowered(text), Lines(text)

    def go_to(place: int) -> None:
        if first_line is not None:
            effects.line = first_line + lines.number_at(place) - 1

    for alarm, place in commands_in(lower):
        go_to(place)
        effects.alarm(alarm)
    if not spans_near(lower, ("http", "env", "/.", "\\.", "login", "id_")):
        return
    taken, place = "", 0
    for line in text.split("\n"):
        go_to(place)
        place += len(line) + 1
        for start in range(0, len(line), 2000):
            taken = _read_line(effects, line[start : start + 2200], taken)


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
        body = taken or (FILE if re.search("-infile|uploadfile|get-content|[= ]@", lower) else "")
        for host in places.hosts_in(line):
            effects.connects(host, body if _SENDS.search(lower) else None)
    return taken
