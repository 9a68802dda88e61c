"""The deliveries of one file name in a conversation are that file's versions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from pathlib import PurePosixPath

from pydantic import BaseModel


@dataclass(frozen=True)
class Handing:
    """One delivery, without what checking it showed."""

    id: str
    run: str
    path: str
    sha256: str
    size: int
    at: datetime

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


class FileVersion(BaseModel):
    id: str
    size: int
    made_at: datetime
    deliveries: list[str]
    """All that count as this version: its drafts within a run, and repeats of the same bytes."""


def versions(handings: list[Handing]) -> list[list[FileVersion]]:
    """Each file's, oldest first."""
    paths_in_run = defaultdict(set)
    for handing in handings:
        paths_in_run[handing.name, handing.run].add(handing.path)
    # north/summary.csv and south/summary.csv, handed over together, are two files.
    shared = {name for (name, _), paths in paths_in_run.items() if len(paths) > 1}
    files = defaultdict(list)
    for handing in handings:
        files[handing.path if handing.name in shared else handing.name].append(handing)
    return list(map(_of_one_file, files.values()))


def _of_one_file(handings: Iterable[Handing]) -> list[FileVersion]:
    runs = [list(drafts) for _, drafts in groupby(handings, lambda handing: handing.run)]
    found = []
    for _, group in groupby(runs, lambda drafts: drafts[-1].sha256):
        alike = list(group)
        first, ids = alike[0][-1], [handing.id for drafts in alike for handing in drafts]
        found.append(FileVersion(id=first.id, size=first.size, made_at=first.at, deliveries=ids))
    return found
