"""A skill's shell commands expect to start in its folder, and here they do not."""

import re
import shlex
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from dabhand.errors import BadInput
from dabhand.skills.interpreters import job_of_script
from dabhand.skills.snapshot import Snapshot

_PIECE = re.compile(r"""(?:"[^"]*"|'[^']*'|\\.|[^\s;&|<>()="'`])+|[;&|<>(`\n]""", re.DOTALL)
_INTERPRETER = re.compile(r"python[\d.]*|bash|sh|node|source|\.")
_BEFORE_A_COMMAND = frozenset([*";&|(`\n", "then", "do", "else", "exec", "time"])
_BEFORE_AN_OUTPUT = re.compile(r">|-o|--out[\w-]*|tee|touch|rm")


def with_full_paths(command: str, snapshot: Snapshot, own_files: Container[str]) -> str:
    """Each word that names a file of the skill's, and none of the conversation's, put in full."""
    pieces, end = [], 0
    for word, before in _words(command):
        plain = word[0].replace('"', "").replace("'", "")
        is_path = "/" in plain or "\\" in plain or _INTERPRETER.fullmatch(before)
        is_taken = plain.removeprefix("./") in own_files or _BEFORE_AN_OUTPUT.fullmatch(before)
        if is_path and not is_taken and (full := _in_full(plain, before, snapshot)):
            pieces += [command[end : word.start()], full]
            end = word.end()
    return "".join([*pieces, command[end:]])


def _words(command: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each with the piece before it. A here-document is text, so they end at the first."""
    start = command.find("<<")
    before = "\n"
    for piece in _PIECE.finditer(command if start < 0 else command[:start]):
        yield piece, before
        before = piece[0]


def _in_full(word: str, before: str, snapshot: Snapshot) -> str | None:
    folder = snapshot.bundle.folder
    if not (path := snapshot.file_at(word)):
        *_, parent, name = "", "", *PurePosixPath(word).parts
        is_its_home = parent == "skills" and name in snapshot.names
        return shlex.quote(folder) if is_its_home or word == "{baseDir}" else None
    if before in _BEFORE_A_COMMAND:
        # Its run bit may have been lost on the way, and its `#!` may name another machine's path.
        with suppress(BadInput):
            job = job_of_script(snapshot, path)
            if job.kind != "wasm":
                return shlex.join(
                    [*["python3"] * (job.kind == "script"), job.target, *job.arguments]
                )
    return shlex.quote(f"{folder}/{path}")
