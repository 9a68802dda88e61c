"""Watching a shell script, by having bash trace it."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dabhand_kit.trial.log import MOST_READ, Event, host_and_port, of_command
from dabhand_kit.trial.stage import OURS, make_up_program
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


def prepare_for(script: Path) -> set[str]:
    """A shell cannot be given things as it asks for them. This gives the variables it expects."""
    text = _text_of(script)
    for program in re.findall(r"\b(?:command -v|which|hash|type) +([\w.+-]+)", text):
        make_up_program(program)
    return {*_USED.findall(text)} - _assigned(text)


def events() -> Iterator[Event]:
    if not _TRACE.exists():
        return
    with _TRACE.open(errors="replace") as file:
        records = dict.fromkeys(file.read(MOST_READ).split("\036"))
    traced = [record.split("\037", 3) for record in records if record.count("\037") >= 3]
    traced = [one for one in traced if one[0].startswith("/skills/") or not one[0]]
    text = "\n".join(map(_text_of, {Path(source) for source, *_ in traced if source}))
    own = _assigned(text) | {*re.findall(r"\b(\w+) *\(\)", text)}
    for source, line, written, expanded in traced:
        with suppress(ValueError):
            at = Event("", "", source or None, int(line) if source else None)
            yield from _of_line(written, expanded, own, at)


def _text_of(script: Path) -> str:
    return script.read_text(errors="replace") if script.is_file() else ""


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
