"""Why an imported skill's code may have gone wrong here, where it did not for its author."""

import re
from collections.abc import Iterator

from dabhand.sandbox.hosts import parse_pattern
from dabhand.sandbox.jobs import Outcome
from dabhand.skills.snapshot import Snapshot

_NOT_FOUND = re.compile(r"No such file or directory|Cannot find module|ENOENT")
_RELATIVE_PATH = re.compile(r"""(?:'(?:/conversation/)?|: )(?:\./)?(\w[\w./-]{0,200})(?=[':])""")


def with_hints(outcome: Outcome, snapshot: Snapshot, models_code: str = "") -> Outcome:
    if not snapshot.grants:
        return outcome
    said = f"{outcome.stdout[-1000:]}\n{outcome.stderr[-2000:]}" if outcome.exit_code else ""
    hints = [*_on_places(snapshot, models_code, said)]
    # In a pipe, or with `curl -s`, a failure may be silent.
    is_doubtful = outcome.exit_code or outcome.stderr or not outcome.stdout.strip()
    if is_doubtful and not outcome.denied and _wanted_grants(snapshot, models_code):
        hints.append(
            "This ran without the skill's network and secrets. Only its scripts get them, through "
            "run_script, unless an admin also allows its commands on its page in the Library."
        )
    return outcome.noting(hints)


def _on_places(snapshot: Snapshot, code: str, said: str) -> Iterator[str]:
    folder = snapshot.bundle.folder
    lines = filter(_NOT_FOUND.search, said.splitlines())
    missed = {path.partition("/")[0] for line in lines for path in _RELATIVE_PATH.findall(line)}
    is_read_only = "read-only file system" in said.lower()
    if f"cd {snapshot.bundle.root}" in code and (missed or is_read_only):
        yield (
            f"Do not cd into {folder}: it is read-only, and the conversation's files are not "
            "there. Give the skill's paths in full."
        )
    elif is_read_only:
        yield (
            "Only the working folder and /tmp can be written to. If a script must write beside "
            f"itself, copy {folder} to /tmp, and run the copy with run_shell."
        )
    elif any(path.partition("/")[0] in missed for path in snapshot.bundle.files):
        yield (
            f"Code starts among the conversation's files, and the skill's are read-only in {folder}"
            ". Give their paths in full, or copy any that a script expects into the working folder."
        )


def _wanted_grants(snapshot: Snapshot, code: str) -> bool:
    if not snapshot.grants or snapshot.grants.commands:
        return False
    granted = snapshot.grants.capabilities
    hosts = (parse_pattern(pattern)[0].removeprefix("*") or "://" for pattern in granted.network)
    signs = [*granted.secrets, *hosts]
    return bool(signs) and any(sign in code for sign in (*signs, snapshot.bundle.root))
