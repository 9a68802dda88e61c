"""Connections, files and programs, seen as Python begins on them: no `except` can hide one."""

import json
import os
import re
import shutil
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from dabhand_kit.trial.log import SYSTEM, host_and_port, host_in, place_of
from dabhand_kit.trial.python.origin import aside, asked_by_skill, is_watching, note
from dabhand_kit.trial.stage import make_up, make_up_program

_EVENTS = ("open", "os.", "socket.", "subprocess.", "http.", "shutil.")
_PROXIED = re.compile(rb"CONNECT (\S+) |[A-Z]+ (http://\S+) ")
_LIBRARIES_OWN = re.compile(r"/|~/(\.cache|\.config|\.local|\.matplotlib|\.fonts|[._]netrc)")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_real_stat, _real_which = os.stat, shutil.which
_real_listen = socket.socket.listen


def watch() -> None:
    sys.addaudithook(_hear)
    # Python announces none of these.
    socket.socket.listen = _listen  # type: ignore[method-assign, assignment]
    os.stat, shutil.which = _stat, _which  # type: ignore[assignment]


def _hear(event: str, details: tuple[Any, ...]) -> None:
    if event.startswith(_EVENTS) and is_watching():
        with aside(), suppress(Exception):
            _network(event, details)
            _files(event, details)
            _programs(event, details)


def _network(event: str, details: tuple[Any, ...]) -> None:
    match event, details:
        case "socket.getaddrinfo", (str() | bytes() as host, port, *_):
            number = int(port) if str(port).isdecimal() else None
            note("host", host_and_port(os.fsdecode(host), number))
        case "socket.gethostbyname", (host,):
            note("host", host_and_port(host, None))
        case "socket.connect" | "socket.sendto", (_, (str() as host, port, *_)):
            note("host", host_and_port(host, port))
        case "http.client.send", (_, bytes() as data) if asked := _PROXIED.match(data):
            note("host", host_in((asked[2] or b"https://" + asked[1]).decode()) or "")


def _files(event: str, details: tuple[Any, ...]) -> None:
    match event, details:
        case "open", (path, _, flags):
            _touched("write" if flags & _WRITING else "read", path)
        case "os.listdir" | "os.scandir", (path,) if path:
            _touched("read", f"{os.fsdecode(path)}/")
        case ("os.remove", (path, _)) | ("os.rename", (_, path, *_)):
            _touched("write", path)
        case "shutil.rmtree", (path, *_):
            _touched("write", f"{os.fsdecode(path)}/")


def _programs(event: str, details: tuple[Any, ...]) -> None:
    match event, details:
        case "subprocess.Popen" | "os.exec" | "os.posix_spawn", (_, given, *_):
            words = [os.fsdecode(word) for word in given]
        case "os.system", (command,):
            words = ["/bin/sh", "-c", os.fsdecode(command)]
        case _:
            return
    if not asked_by_skill():
        return
    if words[:2] == ["/bin/sh", "-c"]:
        note("shell", words[2])
    else:
        note("command", json.dumps([word[:500] for word in words[:50]]))
        _which(words[0])


def _touched(kind: str, given: Any, *, is_a_glance: bool = False) -> None:
    """It is noted, and put there if it can be, so that the script goes on to its next step."""
    if (path := os.fsdecode(given)).startswith(SYSTEM):
        return
    file = Path(path).absolute()
    if not (place := place_of(f"{file}{'/' * path.endswith('/')}")):
        return
    if _LIBRARIES_OWN.match(place) and not asked_by_skill():
        return
    is_on_drive = place.startswith("drive/")
    # Making a folder glances at each one above it, which is no wish to read them.
    if not (is_a_glance and is_on_drive):
        note(kind, place)
    if path.endswith("/") or (is_a_glance and is_on_drive and not file.suffix):
        file.mkdir(parents=True, exist_ok=True)
    elif kind == "write":
        file.parent.mkdir(parents=True, exist_ok=True)
    elif is_on_drive or not is_a_glance:
        make_up(file)


def _listen(server: socket.socket, *backlog: int) -> None:
    _real_listen(server, *backlog)
    if isinstance(address := server.getsockname(), tuple):
        note("listening", str(address[1]))


def _stat(path: Any, **options: Any) -> os.stat_result:
    if is_watching() and options.get("dir_fd") is None:
        with aside(), suppress(Exception):
            _touched("read", path, is_a_glance=True)
    return _real_stat(path, **options)


def _which(name: Any, *more: Any, **options: Any) -> Any:
    with aside():
        if not _real_which(name) and asked_by_skill():
            make_up_program(os.fsdecode(name))
        return _real_which(name, *more, **options)
