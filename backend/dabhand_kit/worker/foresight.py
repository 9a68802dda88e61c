"""Which modules the worker should import itself, so that no later call imports them again."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dabhand_kit.worker.frames import Header
from dabhand_kit.worker.warm import MODULES

# These change the process that imports them, or would keep the memory of OCR for good.
_NEVER = r"worker|trial|packages|reading\.formats\.scans\.(?:engine|ink|levelling)"
_OF_THE_KIT = re.compile(rf"dabhand_kit(?!\.(?:{_NEVER})\b)(?:\.[a-z]\w*)+", re.ASCII)
_IMPORT = re.compile(r"^(?:import (\w[\w.]*)|from (\w[\w.]*) import ([\w, ]*))", re.MULTILINE)
_HEAD_BYTES = 8000
_MOST_FILES = 100


def worth_keeping(used: Iterable[str]) -> list[str]:
    return [name for name in used if name in MODULES or _OF_THE_KIT.fullmatch(name)]


def foreseen(job: Header) -> list[str]:
    """The kit's modules that a job will begin by importing. Some may be names within one."""
    names: Iterable[str] = ()
    if job["kind"] == "kit":
        names = [f"dabhand_kit.{job['target'].rpartition(':')[0] or 'jobs'}"]
    elif job["kind"] == "script" and not job.get("has_layer"):  # That has its own interpreter.
        names = _imported_by(Path(job["target"]))
    return list(filter(_OF_THE_KIT.fullmatch, names))


def _imported_by(script: Path) -> Iterator[str]:
    """And by the modules beside it that it imports. A wrong guess costs only time."""
    files = [script]
    for file in files:
        for name in _named_in(file):
            yield name
            beside = script.parent / f"{name.replace('.', '/')}.py"
            with suppress(OSError):
                if len(files) < _MOST_FILES and beside not in files and beside.is_file():
                    files.append(beside)


def _named_in(file: Path) -> Iterator[str]:
    with suppress(OSError):
        if file.is_file():
            with file.open(encoding="latin-1") as source:
                head = source.read(_HEAD_BYTES)
            for whole, package, members in _IMPORT.findall(head):
                yield whole or package
                yield from (f"{package}.{one}" for one in members.replace(",", " ").split())
