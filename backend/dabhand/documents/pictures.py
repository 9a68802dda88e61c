"""Pictures as a model is sent them, and `view_picture`."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from pydantic import Field, RootModel

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.documents.service import Documents
from dabhand.errors import BadInput
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob, Blobs
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool

_ENDINGS = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif")
_IPHONE_ENDINGS = (".heic", ".heif")
"""These cannot be opened, but whoever sends one should be told so."""
_MOST_BYTES = 3_500_000
_MOST_REMEMBERED = 1000

_MediaType = RootModel[Literal["image/png", "image/jpeg"]]


def is_picture(path: str) -> bool:
    return path.lower().endswith(_ENDINGS + _IPHONE_ENDINGS)


def version_of(file: File) -> str:
    return file.blob.sha256[:8]


@dataclass(frozen=True)
class Scaled:
    media_type: str
    blob: Blob


class Pictures:
    def __init__(self, files: ConversationFiles, readers: Readers, blobs: Blobs) -> None:
        self._files = files
        self._readers = readers
        self._blobs = blobs
        self._scaled: dict[tuple[str, str, Blob, int], Scaled | str] = {}

    async def files(self, run: RunContext) -> dict[str, File]:
        return {file.path: file for file in await self._files.all(run.caller, run.conversation)}

    async def scaled(self, run: RunContext, file: File, page: int) -> Scaled:
        """Remembered, a refusal too, since each call of the model asks for it again."""
        key = (run.conversation, file.path, file.blob, page)
        found = self._scaled.get(key) or await self._scale(run, file, page)
        self._scaled[key] = found
        if len(self._scaled) > _MOST_REMEMBERED:
            del self._scaled[next(iter(self._scaled))]
        if isinstance(found, str):
            raise BadInput(found)
        return found

    async def _scale(self, run: RunContext, file: File, page: int) -> Scaled | str:
        try:
            read = await self._readers.run(
                run.conversation, "pictures:scale", file, _MediaType, page=page
            )
        except UnreadableFile as error:
            return str(error)
        if read.output is None or read.output.size > _MOST_BYTES:
            return f"'{file.path}' could not be scaled down. Save a smaller copy."
        return Scaled(read.result.root, read.output)

    def encoded(self, scaled: Scaled) -> str:
        return b64encode(self._blobs.read(scaled.blob)).decode()


class Viewing(Arguments):
    path: str
    page: int = Field(1, ge=1)
    """Which page of a PDF."""


class Viewed(Result):
    picture: str
    page: int
    version: str


class ViewPicture(Tool[Viewing, Viewed]):
    """Look at a picture or a page of a PDF: a chart that you drew, a photo, a scan.

    It is shown to you in the next message. The user does not see it. Pictures that the user has
    just attached are shown to you without this.
    """

    name = "view_picture"
    permissions = ("filesystem:read", "drive:read")
    grant = Grant.READ_FILES
    arguments = Viewing
    result = Viewed

    def __init__(self, documents: Documents, pictures: Pictures) -> None:
        self._documents = documents
        self._pictures = pictures

    async def run(self, call: Call, arguments: Viewing) -> Viewed:
        file = await self._documents.one(call.run, arguments.path)
        await self._pictures.scaled(call.run, file, arguments.page)
        return Viewed(picture=file.path, page=arguments.page, version=version_of(file))

    def doing(self, arguments: Viewing) -> str:
        return f"Looking at {PurePosixPath(arguments.path).name}"

    def done(self, arguments: Viewing, result: Viewed) -> str:
        return f"Looked at {PurePosixPath(arguments.path).name}"
