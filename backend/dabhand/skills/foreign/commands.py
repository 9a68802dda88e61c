"""A skill's shell commands expect to start in its folder, and here they do not."""

import re
import shlex
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise

from dabhand.errors import BadInput
from dabhand.skills.interpreters import job_of_script
from dabhand.skills.snapshot import Snapshot

_PIECE = re.compile(r"""(?:"[^"]*"|'[^']*'|\\.|[^\s;&|<>()="'`])+|[;&|<>(`\n]""", re.DOTALL)
_INTERPRETER = re.compile(r"python[\d.]*|bash|sh|node|source|\.")
_BEFORE_A_COMMAND = frozenset([*";&|(`\n", "then", "do", "else", "exec", "time"])
_BEFORE_AN_OUTPUT = re.compile(r">|-o|--out[\w-]*|tee|touch|rm")
_WHOLE_FOLDERS = re.compile(r"-[a-zA-Z]{0,4}[rRa][a-zA-Z]{0,4}|--recursive")
_PLAIN_PATH = re.compile(r"[\w~${}./*-]+")


def with_full_paths(command: str, snapshot: Snapshot, own_files: Collection[str]) -> str:
    """Each word that names a file of the skill's, and none of the conversation's, put in full."""
    pieces, end, own = [], 0, set(own_files)
    program, has_copied_folders = "", False
    for before, word, after in _words(command):
        plain = word[0].replace('"', "").replace("'", "")
        program = plain if before in _BEFORE_A_COMMAND else program
        is_copying = program in ("cp", "mv")
        if _BEFORE_AN_OUTPUT.fullmatch(before) or (is_copying and after in _BEFORE_A_COMMAND):
            own.add(plain.removeprefix("./"))
        is_its_own = plain.removeprefix("./") not in own and _is_a_path(plain, before)
        if is_its_own and (full := _in_full(plain, before, snapshot)):
            pieces += [command[end : word.start()], full]
            end = word.end()
        has_copied_folders |= is_copying and bool(_WHOLE_FOLDERS.fullmatch(plain))
        if has_copied_folders and after in _BEFORE_A_COMMAND:
            break  # What follows may well mean the copies.
    return "".join([*pieces, command[end:]])


def _words(command: str) -> Iterator[tuple[str, re.Match[str], str]]:
    """Each between the pieces round it. A here-document is text, so they end at the first."""
    words = list(_PIECE.finditer(command.partition("<<")[0]))
    texts = ["\n", *(word[0] for word in words), "\n"]
    return zip(texts, words, texts[2:], strict=False)


def _is_a_path(word: str, before: str) -> bool:
    is_a_list = before == "-r" and word.startswith("requirements")
    is_marked = "/" in word or "\\" in word or word == "{baseDir}"
    return is_marked or is_a_list or bool(_INTERPRETER.fullmatch(before))


def _in_full(word: str, before: str, snapshot: Snapshot) -> str | None:
    if not (path := snapshot.file_at(word)):
        return _folder_in_full(word, snapshot)
    if before in _BEFORE_A_COMMAND:
        # Its run bit may have been lost on the way, and its `#!` may name another machine's path.
        with suppress(BadInput):
            job = job_of_script(snapshot, path)
            if job.kind != "wasm":
                return shlex.join(
                    [*["python3"] * (job.kind == "script"), job.target, *job.arguments]
                )
    return shlex.quote(f"{snapshot.bundle.folder}/{path}")


def _folder_in_full(word: str, snapshot: Snapshot) -> str | None:
    """For `~/.claude/skills/NAME/templates`, which may end in a pattern for the shell."""
    if word == "{baseDir}":
        return shlex.quote(snapshot.bundle.folder)
    if not _PLAIN_PATH.fullmatch(word) or word.startswith(f"{snapshot.bundle.root}/"):
        return None
    parts = word.split("/")
    for at, (parent, name) in enumerate(pairwise(parts)):
        if parent == "skills" and name in snapshot.names:
            return "/".join([shlex.quote(snapshot.bundle.folder), *parts[at + 2 :]])
    return None
