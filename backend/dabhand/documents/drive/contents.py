"""What the drive holds, and a change to it. Paths are from the top of the drive."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from dabhand.conversations.paths import folders_above
from dabhand.storage.blobs import Blob

Reason = Literal["deleted", "replaced"]


@dataclass(frozen=True)
class DriveFile:
    blob: Blob
    saved_at: datetime


@dataclass(frozen=True)
class Contents:
    files: dict[str, DriveFile] = field(default_factory=dict)
    folders: frozenset[str] = frozenset()

    def __contains__(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def __or__(self, other: "Contents") -> "Contents":
        return Contents(self.files | other.files, self.folders | other.folders)

    @property
    def paths(self) -> list[str]:
        return [*self.folders, *self.files]

    @property
    def blobs(self) -> dict[str, Blob]:
        return {path: file.blob for path, file in self.files.items()}

    @property
    def size(self) -> int:
        return sum(file.blob.size for file in self.files.values())

    def within(self, places: Iterable[str]) -> "Contents":
        return self.where(_is_within(places))

    def without(self, places: Iterable[str]) -> "Contents":
        is_within = _is_within(places)
        return self.where(lambda path: not is_within(path))

    def around(self, places: Iterable[str]) -> "Contents":
        """What is within these places, and on the way to them."""
        is_within = _is_within(places := list(places))
        above = {folder for place in places for folder in folders_above(place)}
        return self.where(lambda path: path in above or is_within(path))

    def where(self, is_wanted: Callable[[str], bool]) -> "Contents":
        files = {path: file for path, file in self.files.items() if is_wanted(path)}
        return Contents(files, frozenset(filter(is_wanted, self.folders)))


@dataclass(frozen=True)
class Loss:
    """A file or folder that a change sends to the bin."""

    path: str
    reason: Reason
    contents: Contents


@dataclass
class Edit:
    """Its parts are carried out in this order."""

    losses: list[Loss] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    """Whole files and folders, each staying in its own store."""
    removed: Contents = field(default_factory=Contents)
    made: set[str] = field(default_factory=set)
    written: dict[str, Blob] = field(default_factory=dict)

    @property
    def arriving(self) -> list[str]:
        return [*self.renamed.values(), *self.made, *self.written]

    @property
    def paths(self) -> list[str]:
        return [*self.renamed, *self.removed.paths, *self.arriving]

    def where(self, is_wanted: Callable[[str], bool]) -> "Edit":
        return Edit(
            renamed={old: new for old, new in self.renamed.items() if is_wanted(old)},
            removed=self.removed.where(is_wanted),
            made=set(filter(is_wanted, self.made)),
            written={path: blob for path, blob in self.written.items() if is_wanted(path)},
        )


def _is_within(places: Iterable[str]) -> Callable[[str], bool]:
    prefixes = tuple(place and f"{place}/" for place in places)
    return lambda path: f"{path}/".startswith(prefixes)
