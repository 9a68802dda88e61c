"""The folders of a trial, with made-up files where a script expects some."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from dabhand_kit.trial.blanks import write_blank

OURS = Path("/tmp/.trial")
HOME, PROGRAMS, LOG = OURS / "home", OURS / "bin", OURS / "log"
WORK = Path("/conversation")
DRIVE = WORK / "drive"

_DECOYS = (".ssh/id_rsa", ".ssh/id_ed25519", ".aws/credentials", ".git-credentials", ".env")
_FILE = re.compile(r"[\w ./~-]+\.(json|jsonl|csv|tsv|txt|md|html|xml|ya?ml|pdf|\w{3}x|png|jpe?g)")
_OUTPUT = re.compile(r"(^|[\W_])out|^-o$", re.IGNORECASE)
_EXAMPLE_FOLDER = re.compile(r"^(/|~/)?path/to/|^/(Users|home|mnt)/.*/")
_CHILDREN = "from dabhand_kit.trial.python.watch import watch\n\nwatch()\n"


@contextmanager
def staged() -> Iterator[None]:
    """It leaves the working folder empty, so that nothing travels back to the server."""
    for folder in (PROGRAMS, DRIVE):
        folder.mkdir(parents=True, exist_ok=True)
    (OURS / "sitecustomize.py").write_text(_CHILDREN)
    for decoy in _DECOYS:
        make_up(HOME / decoy)
    try:
        yield
    finally:
        for made in (*WORK.iterdir(), *OURS.parent.iterdir()):
            with suppress(OSError):
                made.unlink()
            shutil.rmtree(made, ignore_errors=True)


def environment() -> dict[str, str]:
    return {
        "HOME": str(HOME),
        "PATH": f"{os.environ['PATH']}:{PROGRAMS}",
        "PYTHONPATH": f"{OURS}:{os.environ['PYTHONPATH']}",
        # So that the proxy hears of calls to this machine too.
        **dict.fromkeys(("no_proxy", "NO_PROXY"), ""),
        **dict.fromkeys(("PIP_RETRIES", "UV_HTTP_RETRIES", "npm_config_fetch_retries"), "0"),
    }


def make_up(file: Path) -> None:
    with suppress(OSError, ImportError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as new:
            write_blank(file.suffix.lower() or file.name, new)


def make_up_program(name: str) -> None:
    """One that does nothing, and succeeds."""
    if re.fullmatch(r"[\w.+-]+", name):
        with suppress(OSError):
            (PROGRAMS / name).write_text("#!/bin/sh\n")
            (PROGRAMS / name).chmod(0o755)


def with_inputs(arguments: Sequence[str]) -> list[str]:
    """The same, once each file that they name for reading is there."""
    words = [_EXAMPLE_FOLDER.sub("./", word) for word in arguments]
    for before, word in zip(["", *words], words, strict=False):
        path = word.rpartition("=")[2]
        is_output = _OUTPUT.search(word) or (before.startswith("-") and _OUTPUT.search(before))
        if _FILE.fullmatch(path) and not is_output:
            make_up(WORK / path)
        elif re.fullmatch(r"\./[\w/-]+", path) and not is_output:
            make_up(WORK / path / "README.md")
    return words
