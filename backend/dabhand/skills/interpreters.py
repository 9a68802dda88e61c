"""What runs a script: by its ending, or else by its `#!` line."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from dabhand.errors import BadInput
from dabhand.sandbox.jobs import Job
from dabhand.skills.snapshot import Snapshot
from dabhand.wording import listed

_RUNTIMES = {
    ".py": "python",
    **dict.fromkeys((".sh", ".bash"), "shell"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "node"),
    **dict.fromkeys((".wasm", ".wat"), "wasm"),
}
_UNSUPPORTED = {
    **dict.fromkeys((".ts", ".mts", ".cts", ".tsx"), "TypeScript"),
    ".ps1": "PowerShell",
    **dict.fromkeys((".bat", ".cmd"), "Windows batch"),
}
_BY_PROGRAM = {"python": "python", "uv": "python", "node": "node"} | dict.fromkeys(
    ("bash", "sh", "dash", "zsh"), "shell"
)
_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#![ \t]*\S*/(?:env[ \t]+(?:-S[ \t]*)?)?([a-z]+)")
# A shell cannot read Windows' line ends, and under `eval` only $0 says where the script is.
_WITH_PLAIN_LINE_ENDS = (
    r'''eval "$(sed -e '1s/^[^#]*//' -e 's/\r$//' -e 's/BASH_SOURCE\[0\]/0/g' "$0")"'''
)


def runtime_of(path: str) -> str | None:
    return _RUNTIMES.get(PurePosixPath(path).suffix.lower())


def job_for(runtime_type: str, path: str, words: Sequence[str] = ()) -> Job:
    match runtime_type:
        case "python":
            return Job("script", path, words)
        case "wasm":
            return Job("wasm", path, words)
    return Job("program", "node" if runtime_type == "node" else "bash", [path, *words])


def job_of_script(snapshot: Snapshot, script: str, words: Sequence[str] = ()) -> Job:
    path = f"{snapshot.bundle.folder}/{script}"
    if runtime_type := runtime_of(script):
        return job_for(runtime_type, path, words)
    if language := _UNSUPPORTED.get(PurePosixPath(script).suffix.lower()):
        raise BadInput(_unsupported(snapshot, script, language))
    first_line = snapshot.contents.files[script].read()[:256].partition(b"\n")[0]
    if not (shebang := _SHEBANG.match(first_line)):
        endings = listed(list(_RUNTIMES), len(_RUNTIMES))
        raise BadInput(
            f"'{script}' cannot be run: only {endings} scripts can, and those that begin with #!."
        )
    program = shebang[1].decode()
    if not (runtime_type := _BY_PROGRAM.get(program)):
        return Job("program", program, [path, *words])
    if runtime_type == "shell" and first_line.endswith(b"\r"):
        return Job("program", "bash", ["-c", _WITH_PLAIN_LINE_ENDS, path, *words])
    return job_for(runtime_type, path, words)


def _unsupported(snapshot: Snapshot, script: str, language: str) -> str:
    stem = PurePosixPath(script).stem
    twins = [p for p in snapshot.bundle.files if PurePosixPath(p).stem == stem and runtime_of(p)]
    remedy = (
        f"Run {twins[0]} in its place."
        if twins
        else "Read it with read_skill_file and do the same with run_python, or tell the user."
    )
    return f"'{script}' cannot be run: there is no {language} here. {remedy}"
