"""Why code that a model wrote for an imported skill may have gone wrong."""

import re
from collections.abc import Iterator

from dabhand.sandbox.hosts import parse_pattern
from dabhand.sandbox.jobs import Outcome
from dabhand.skills.snapshot import Snapshot

_NOT_FOUND = re.compile(r"No such file or directory|Cannot find module|No module named|ENOENT")
_RELATIVE_PATH = re.compile(r"""(?:'|: )(?:\./)?(\w[\w./-]{0,200})[':]""")


def hints(snapshot: Snapshot, code: str, outcome: Outcome) -> Iterator[str]:
    if outcome.exit_code and _looked_in_the_wrong_place(snapshot, code, outcome.stderr[-2000:]):
        yield (
            "Code starts among the conversation's files, and the skill's are read-only in "
            f"{snapshot.bundle.folder}. Give the skill's paths in full, and do not cd there."
        )
    # In a pipe, or with `curl -s`, a failure may be silent.
    is_doubtful = outcome.exit_code or outcome.stderr or not outcome.stdout.strip()
    if is_doubtful and not outcome.denied and _wanted_grants(snapshot, code):
        yield (
            "This ran without the skill's network and secrets. Only its scripts get them, through "
            "run_script, unless an admin also allows its commands on its page in the Library."
        )


def _looked_in_the_wrong_place(snapshot: Snapshot, code: str, said: str) -> bool:
    lines = filter(_NOT_FOUND.search, said.splitlines())
    missed = {path.partition("/")[0] for line in lines for path in _RELATIVE_PATH.findall(line)}
    its_own = {path.partition("/")[0] for path in snapshot.bundle.files}
    return bool(missed & its_own or (missed and f"cd {snapshot.bundle.root}" in code))


def _wanted_grants(snapshot: Snapshot, code: str) -> bool:
    if not snapshot.grants or snapshot.grants.commands:
        return False
    granted = snapshot.grants.capabilities
    hosts = (parse_pattern(pattern)[0].removeprefix("*") or "://" for pattern in granted.network)
    signs = [*granted.secrets, *hosts]
    return bool(signs) and any(sign in code for sign in (*signs, snapshot.bundle.root))
