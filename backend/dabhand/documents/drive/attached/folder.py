"""One attached folder. Its files stay on the host, and are read from there."""

import errno
import os
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from dabhand.documents.drive.attached.disk import Disk, names_in
from dabhand.documents.drive.attached.memory import Memory, Sighting
from dabhand.documents.drive.attached.overlap import reaching
from dabhand.documents.drive.attached.scan import Scan, version
from dabhand.documents.drive.attached.setting import HostFolder
from dabhand.documents.drive.attached.writing import writing
from dabhand.documents.drive.contents import Contents, Edit
from dabhand.documents.drive.refusals import ReadOnly, Unavailable
from dabhand.errors import Conflict
from dabhand.storage.blobs import CHUNK_BYTES, Blob, Blobs
from dabhand.wording import listed

_ASK = "Ask whoever runs Dabhand to check it."


@dataclass(frozen=True)
class Attachment:
    name: str
    read_only: bool
    is_listed: bool
    """False until the first look at it has ended."""
    problem: str | None


class AttachedFolder:
    def __init__(
        self, host: HostFolder, home: Path, blobs: Blobs, changed: Callable[[], None]
    ) -> None:
        self.name, self.read_only = host.name, host.read_only
        self.skill_places: Callable[[], Iterable[Path]] = tuple
        self._location = host.location
        self._disk = Disk(host.location, home)
        self._memory = Memory(home, host)
        self._blobs = blobs
        self._changed = changed
        self.attachment = Attachment(self.name, self.read_only, is_listed=False, problem=None)
        self.known = Contents(folders=frozenset([self.name]))
        self._identity: tuple[int, int] | None = None
        self._paths: dict[Blob, str] = {}
        self._copies: dict[Blob, Blob] = {}
        self._seen_since_survey_began: set[str] = set()
        self._learning = threading.Lock()

    def survey(self) -> None:
        """Look at all of it. What cannot be seen now stays as it was last seen."""
        self._seen_since_survey_began = set()
        if not self.attachment.is_listed:
            last = self._memory.recall()
            self._identity = last.identity
            self._learn([self.name], self.known | last.contents, self._seen_since_survey_began)
        try:
            scan = self._scan([self.name])
        except Unavailable as error:
            problem: str | None = str(error)
        else:
            self._seen_since_survey_began.update(scan.unreadable)
            self._learn([self.name], scan.contents, self._seen_since_survey_began)
            self._memory.keep(Sighting(self.known, self._identity))
            problem = _gaps(scan)
        was, self.attachment = self.attachment, Attachment(self.name, self.read_only, True, problem)
        if was != self.attachment:
            self._changed()

    def look(self, places: Sequence[str]) -> Contents:
        scan = self._scan(places)
        if scan.unreadable:
            raise Unavailable(_gaps(scan))
        self._seen_since_survey_began.update(places)
        return self._learn(places, scan.contents).around(places)

    def require_no_skill_in(self, edit: Edit) -> None:
        if edit.paths and (path := reaching(edit, self._location, self.skill_places())):
            raise ReadOnly(
                f"Dabhand reads skills from '{path}', so the drive cannot change it. "
                "Save files in another folder, and change skills in the Library."
            )

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        failing = self._failing_as(f"The folder '{self.name}' could not be changed")
        try:
            with failing, writing(self._disk, self._blobs, edit):
                yield
        finally:
            with suppress(Unavailable):
                self.look(edit.paths)

    def holds(self, blob: Blob) -> bool:
        return blob in self._paths

    def open(self, blob: Blob) -> BinaryIO | None:
        if (path := self._paths.get(blob)) is None:
            return None
        with self._failing_as(f"'{path}' cannot be read"):
            file = self._disk.read(path)
        self._require_unchanged(file, blob)
        return file

    def kept(self, blob: Blob) -> Blob:
        """A copy in the blob store, if it is one of this folder's files."""
        if blob not in self._copies and (file := self.open(blob)):
            reading = self._failing_as(f"'{self._paths[blob]}' could not be copied")
            with file, reading, self._blobs.draft() as draft:
                while chunk := file.read(CHUNK_BYTES):
                    draft.write(chunk)
                self._require_unchanged(file, blob)
            self._copies[blob] = draft.blob
        return self._copies.get(blob, blob)

    def _scan(self, places: Sequence[str]) -> Scan:
        with self._failing_as(f"The attached folder '{self.name}' cannot be read"):
            self._require_present()
            scan = Scan(self._disk, places)
            self._require_present()  # Had it gone midway, the rest would pass for deleted.
        return scan

    def _require_present(self) -> None:
        """A share that is not mounted leaves another, empty, folder in its place."""
        with self._disk.folder(self.name) as top:
            status = os.fstat(top)
            identity = status.st_dev, status.st_ino
            if identity != self._identity and self.known.files and not names_in(top):
                raise OSError(errno.ENOENT, "An empty folder is in its place, as if not mounted")
        self._identity = identity

    def _learn(self, places: Sequence[str], found: Contents, but: Collection[str] = ()) -> Contents:
        with self._learning:
            was, but = self.known, list(but)
            self._paths.update((file.blob, path) for path, file in found.files.items())
            self.known = now = was.without(places) | found.without(but) | was.within(but)
        if now != was:
            self._changed()
        return now

    def _require_unchanged(self, file: BinaryIO, blob: Blob) -> None:
        if version(path := self._paths[blob], os.fstat(file.fileno())) != blob:
            file.close()
            raise Conflict(f"'{path}' has just been changed on the host. Try again.")

    @contextmanager
    def _failing_as(self, what: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unavailable(f"{what}. {error.strerror}. {_ASK}") from None


def _gaps(scan: Scan) -> str | None:
    unreadable = listed([f"'{path}'" for path in sorted(scan.unreadable)])
    misnamed = listed(sorted(scan.misnamed))
    gaps = [
        unreadable and f"{unreadable} cannot be read. {_ASK}",
        misnamed and f"The drive cannot show the name of {misnamed}. Rename it on the host.",
    ]
    return " ".join(filter(None, gaps)) or None
