"""What the watchers write down, in whichever process, and making sense of it afterwards."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from dabhand_kit.trial.stage import DRIVE, HOME, LOG, WORK

MOST_READ = 2_000_000
SYSTEM = (
    *("/usr/", "/lib", "/bin/", "/sbin/", "/dev/", "/skills/", "/dabhand/", "/sys/"),
    *("/etc/ssl/", "/etc/fonts/", "/etc/localtime", "/etc/os-release", "/etc/mime.types"),
    *(f"{sys.prefix}/", f"{sys.base_prefix}/"),
)
_FETCHERS = ("curl", "wget", "git", "http", "https", "aria2c", "yt-dlp", "pip", "pip3", "npx")
_DIALLERS = ("nc", "ncat", "netcat", "telnet", "ssh", "scp", "sftp", "rsync", "ping", "dig")
_LOOK_UPS = ("nslookup", "host", "getent")
_WRITE_ALL = ("tee", "touch", "rm", "chmod", "truncate")
_WRITE_LAST = ("cp", "mv", "ln", "install")
_ONLY_WORDS = ("echo", "printf", "mkdir", "dirname", "basename", "sed", "awk", "tr")
_HOST = re.compile(r"(?:[\w.-]+@)?([\w-]+(?:\.[\w-]+)+)(:.*)?")
_SETTING = re.compile(r"\w+=")
_PATH = re.compile(r"(?:[\w-]*=)?@?((?:~/|/\w|(?:\./)?drive(?:/|$))[^\n*?]*)")


class Event(NamedTuple):
    kind: str
    target: str
    file: str | None = None
    line: int | None = None


def write(event: Event) -> None:
    with suppress(OSError), LOG.open("a") as log:
        print(json.dumps(event), file=log)


def read() -> Iterator[Event]:
    with suppress(OSError), LOG.open(errors="replace") as log:
        for line in log.readlines(MOST_READ):
            with suppress(ValueError, TypeError):
                event = Event(*json.loads(line))
                if event.kind == "command":
                    yield from of_command(json.loads(event.target), event)
                elif event.kind == "shell":
                    yield from _of_shell_line(event)
                else:
                    yield event


def host_and_port(host: str, port: int | None) -> str:
    name = f"[{host}]" if ":" in host else host.lower().rstrip(".")
    return name if port in (None, 0, 80, 443) else f"{name}:{port}"


def host_in(address: str) -> str | None:
    with suppress(ValueError):
        url = urlsplit(address)
        if url.hostname and url.scheme in ("http", "https", "ws", "wss", "ftp", "ssh", "git"):
            return host_and_port(url.hostname, url.port)
    return None


def place_of(path: str) -> str | None:
    """As a person would write it. None for the script's own folders, and the system's."""
    whole = Path(os.path.normpath(WORK / re.sub("^~(?=/)", str(HOME), path)))
    slash = "/" * (path.endswith("/") or whole == DRIVE)
    if whole.is_relative_to(DRIVE):
        return f"{whole.relative_to(WORK)}{slash}"
    if whole.is_relative_to(HOME):
        return None if whole == HOME else f"~/{whole.relative_to(HOME)}{slash}"
    is_own = whole.is_relative_to(WORK) or whole.is_relative_to("/tmp") or whole == Path("/")
    return None if is_own or f"{whole}/".startswith(SYSTEM) else f"{whole}{slash}"


def of_command(words: Sequence[str], at: Event) -> Iterator[Event]:
    """A program is not watched from within, so its arguments must tell."""
    if not words:
        return
    program, arguments = words[0].rpartition("/")[2], words[1:]
    if not words[0].startswith("/skills/"):
        yield at._replace(kind="program", target=program)
    for host in _hosts(program, arguments):
        yield at._replace(kind="host", target=host)
    for number, word in enumerate([] if program in _ONLY_WORDS else arguments, 1):
        if path := _PATH.match(word):
            is_written = (
                program in _WRITE_ALL
                or (program in _WRITE_LAST and number == len(arguments))
                or words[number - 1] in ("-o", "--output")
            )
            is_folder = path[1].startswith(("drive", "./drive")) and not Path(path[1]).suffix
            target = path[1] + "/" * is_folder
            yield at._replace(kind="write" if is_written else "read", target=target)


def _of_shell_line(event: Event) -> Iterator[Event]:
    """One for `sh -c`, which does not trace itself as bash does."""
    words = shlex.shlex(event.target[:4000], posix=True, punctuation_chars=";|&()")
    words.whitespace_split = True
    for is_between, command in groupby(words, lambda word: not word.strip(";|&()")):
        if not is_between:
            yield from of_command([*dropwhile(_SETTING.match, command)], event)


def _hosts(program: str, arguments: Sequence[str]) -> Iterator[str]:
    if program in _FETCHERS:
        yield from filter(None, map(host_in, arguments))
    elif program in _DIALLERS or program in _LOOK_UPS:
        is_copy = program in ("scp", "rsync")
        found = (host for host in map(_HOST.fullmatch, arguments) if host)
        if host := next((one for one in found if one[2] or not is_copy), None):
            has_port = program.startswith(("n", "t")) and arguments[-1].isdecimal()
            yield host_and_port(host[1], int(arguments[-1]) if has_port else None)
