"""The files inside a zip, or inside an email that carries several. A sandbox unpacks them."""

import re
from collections import OrderedDict
from collections.abc import Sequence

from dabhand.conversations.files import File
from dabhand.conversations.paths import clean_path
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import threaded

_MOST_REMEMBERED = 5000
_GLANCE = 65_536
_OFFICE_PART = (
    rb"\[Content_Types\]\.xml|_rels/|docProps/|mimetype|(?:word|xl|ppt)/[\w/]+\.(?:xml|rels)"
)
_MAY_HOLD_FILES = re.compile(
    rb"\APK\x03\x04.{26}(?!"
    + _OFFICE_PART
    + rb")|\A\xd0\xcf\x11\xe0|(?i:\ncontent-type:\s*multipart/)",
    re.DOTALL,
)


class Members:
    def __init__(self, readers: Readers, blobs: Blobs) -> None:
        self._readers = readers
        self._blobs = blobs
        self._known: OrderedDict[tuple[str, Blob], dict[str, Blob]] = OrderedDict()

    async def opened(self, scope: str, files: Sequence[File]) -> list[File]:
        """With each one's members in its place. One that cannot be opened stays."""
        holders = await self._likely(files)
        inside = {file: await self.of(scope, file) for file in holders}
        return [member for file in files for member in inside.get(file) or [file]]

    async def of(self, scope: str, file: File) -> list[File]:
        key = (scope, file.blob)
        if key not in self._known:
            try:
                self._known[key] = await self._unpacked(scope, file)
            except BadInput:
                return []  # Reading it will name the cause.
        self._known.move_to_end(key)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.popitem(last=False)
        members = self._known[key].items()
        return [File(f"{file.path}/{path}", blob, file.origin, file.sent) for path, blob in members]

    async def _unpacked(self, scope: str, file: File) -> dict[str, Blob]:
        read = await self._readers.run(scope, "reading.formats.members:unpack", file, list[str])
        paths = {str(index): clean_path(path) for index, path in enumerate(read.result)}
        return {path: read.written[name] for name, path in paths.items() if name in read.written}

    @threaded
    def _likely(self, files: Sequence[File]) -> list[File]:
        """A glance at their first bytes saves a call for each Word file, which is a zip too."""
        return [file for file in files if _MAY_HOLD_FILES.search(self._start(file.blob))]

    def _start(self, blob: Blob) -> bytes:
        with self._blobs.open(blob) as content:
            return content.read(_GLANCE)
