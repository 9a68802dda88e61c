"""The job that scans a batch of skills."""

import gc
import json
import logging
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from dabhand_kit.packages.needs import needs_of
from dabhand_kit.scan.report import report_on

_SECONDS, _SECONDS_A_BYTE = 10, 10e-6
"""Of processor time for one skill: about ten times what the usual one takes for its size."""


def scan_batch() -> None:
    """A line for each skill as it is done, so that a crash loses none that came before."""
    gc.set_threshold(100_000)  # Syntax trees are many small objects, few of them in cycles.
    with Path("input").open("rb") as batch:
        for files, cut in _skills_in(batch):
            # The signal ends the process, which is the only way out of a parser that is stuck.
            size = sum(map(len, files.values()))
            signal.setitimer(signal.ITIMER_PROF, _SECONDS + size * _SECONDS_A_BYTE)
            report = report_on(files, cut) | {"needs": _needs(files)}
            print(json.dumps(report, ensure_ascii=False).encode(errors="replace").decode())


def _needs(files: dict[str, bytes]) -> dict[str, Any]:
    try:
        return needs_of(files)
    except Exception:  # The findings are worth having without it.
        logging.exception("A skill's needs were not found")
        return {"notes": ["What it needs could not be worked out. Add any packages yourself."]}


def _skills_in(batch: BinaryIO) -> Iterator[tuple[dict[str, bytes], set[str]]]:
    """Each one's files, and the paths of those that were too large to send whole."""
    files: dict[str, bytes] = {}
    cut: set[str] = set()
    while line := batch.readline():
        if line == b"\n":
            yield files, cut
            files, cut = {}, set()
            continue
        path, size, is_cut = json.loads(line)
        files[path] = batch.read(size)
        if is_cut:
            cut.add(path)
