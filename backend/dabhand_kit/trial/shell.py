"""Watching a shell script, by having bash trace it."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dabhand_kit.trial.log import MOST_READ, Event, host_and_port, of_command
from dabhand_kit.trial.stage import OURS
from dabhand_kit.trial.stand_ins import ANSWERING

_TRACE, _PRELUDE = OURS / "trace", OURS / "prelude"
_TRACING = rf"""
exec {{BASH_XTRACEFD}}>>{_TRACE}
PS4=$'\036''${{BASH_SOURCE-}}'$'\037''${{LINENO}}'$'\037''${{BASH_COMMAND}}'$'\037'
command_not_found_handle() {{ :; }}
sleep() {{ :; }}; pip() {{ :; }}; pip3() {{ :; }}; npm() {{ :; }}
if [ -n "${{{ANSWERING}-}}" ]; then curl() {{ echo "${ANSWERING}"; }}; wget() {{ :; }}; fi
set -x
"""
_BUILT_IN = re.compile(
    r"\W+|break|case|cd|command|continue|declare|echo|eval|exec|exit|export|false|for|getopts"
    r"|local|popd|printf|pushd|pwd|read|readonly|return|select|set|shift|shopt|sleep|test|trap"
    r"|true|type|unset|wait|.*=.*",
    re.DOTALL,
)
_USED = re.compile(r"\$\{?([A-Z][A-Z0-9_]+)")
_ASSIGNED = re.compile(r"\b(\w+)\+?=(?![\"']?\$\{?\1\b)|\b(?:for|read(?: +-\w+)*) +(\w+)")
_BASHS_OWN = re.compile(r"BASH\w*|RANDOM|LINENO|SECONDS|OPT(ARG|IND)|OSTYPE|E?UID|(OLD)?PWD|IFS")
_REDIRECTED = re.compile(r"(?<![<&])([<>])>? *\"?((?:~|\$\{?HOME\}?|drive|)/[^\s\"';|&)]+)")
_SOCKET = re.compile(r"/dev/(?:tcp|udp)/([\w.-]+)/(\d{1,5})")


def environment() -> dict[str, str]:
    """Any bash then traces itself, whichever script starts it."""
    _PRELUDE.write_text(_TRACING)
    return {"BASH_ENV": str(_PRELUDE)}


def variables_in(script: Path) -> set[str]:
    """Those that it expects to be given. A shell cannot be given one as it asks for it."""
    text = script.read_text(errors="replace")
    return {*_USED.findall(text)} - _assigned(text)


def events() -> Iterator[Event]:
    if not _TRACE.exists():
        return
    with _TRACE.open(errors="replace") as file:
        records = dict.fromkeys(file.read(MOST_READ).split("\036"))
    own: dict[str, set[str]] = {}
    for record in records:
        with suppress(ValueError, OSError):
            source, line, written, expanded = record.split("\037", 3)
            if source == str(_PRELUDE) or (source and not source.startswith("/skills/")):
                continue
            if source not in own:
                text = Path(source).read_text(errors="replace") if source else ""
                own[source] = _assigned(text) | {*re.findall(r"\b(\w+) *\(\)", text)}
            at = Event("", "", source or None, int(line) if source else None)
            yield from _of_line(written, expanded, own[source], at)


def _assigned(text: str) -> set[str]:
    return {"".join(names) for names in _ASSIGNED.findall(text)}


def _of_line(written: str, expanded: str, own: set[str], at: Event) -> Iterator[Event]:
    """`own` are the script's variables and functions."""
    for name in _USED.findall(written):
        if name not in own and not _BASHS_OWN.fullmatch(name):
            yield at._replace(kind="variable", target=name)
    for sign, path in _REDIRECTED.findall(written):
        if socket := _SOCKET.fullmatch(path):
            yield at._replace(kind="host", target=host_and_port(socket[1], int(socket[2])))
        else:
            target = re.sub(r"^\$\{?HOME\}?", "~", path)
            yield at._replace(kind="read" if sign == "<" else "write", target=target)
    words = shlex.split(expanded[:4000])
    if words[:1] in (["source"], ["."]):
        yield at._replace(kind="read", target=words[-1])
    elif words and not (_BUILT_IN.fullmatch(words[0]) or words[0] in own):
        yield from of_command(words, at)
