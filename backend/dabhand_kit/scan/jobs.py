"""The job that scans a batch of skills."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from dabhand_kit.packages.needs import needs_of
from dabhand_kit.scan.report import report_on


def scan_batch() -> None:
    """A line for each skill as it is done, so that a crash loses none that came before."""
    with Path("input").open("rb") as batch:
        for files, cut in _skills_in(batch):
            report = report_on(files, cut) | {"needs": needs_of(files)}
            print(json.dumps(report, ensure_ascii=False).encode(errors="replace").decode())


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
