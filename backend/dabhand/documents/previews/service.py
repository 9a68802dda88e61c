"""Finding a file, and having a sandbox make its preview."""

import asyncio
import re
from base64 import b64encode
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import Field, RootModel

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.drive import Drive
from dabhand.documents.previews.schemas import (
    OriginalPreview,
    PicturePreview,
    Pin,
    Preview,
    WordPreview,
)
from dabhand.documents.previews.sources import AsRead, Delivered, InConversation, OnDrive, Source
from dabhand.documents.readers import Readers, UnreadableFile, drive_scope
from dabhand.storage.blobs import Blob, Blobs
from dabhand.text import Body

FindDelivery = Callable[[Caller, str], Awaitable[tuple[str, File]]]
"""Gives a delivery's conversation and its file."""
FindContent = Callable[[Caller, str, str], Awaitable[Blob]]
"""By a conversation and a hash that it names."""

_PDF = re.compile(rb"[^%]{0,1000}%PDF-\d")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP", re.DOTALL)
_MOST_PINS = 1000


class PreviewWish(Body):
    source: Source
    passage: str = Field("", max_length=20_000)
    place: str = Field("", max_length=2000)
    value: str = Field("", max_length=20_000)
    """What was read from the passage, and `cell` says from which of its row's cells."""
    cell: int | None = Field(None, ge=0)
    sheet: int | None = Field(None, ge=0)
    first_row: int | None = Field(None, ge=1)


class _Made(RootModel[Annotated[Preview, Field(discriminator="kind")]]):
    pass


class _Pinned(RootModel[Pin | None]):
    pass


class Previews:
    def __init__(
        self,
        files: ConversationFiles,
        drive: Drive,
        find_delivery: FindDelivery,
        find_content: FindContent,
        readers: Readers,
        blobs: Blobs,
    ) -> None:
        self._files = files
        self._drive = drive
        self._find_delivery = find_delivery
        self._find_content = find_content
        self._readers = readers
        self._blobs = blobs
        self._pins: OrderedDict[tuple[object, ...], Pin | None] = OrderedDict()

    async def make(self, caller: Caller, wish: PreviewWish) -> Preview:
        scope, file = await self.find(caller, wish.source)
        preview = await self._draw(scope, file, wish)
        # A row's number is exact already, and reading a whole workbook is slow.
        if not isinstance(wish.source, AsRead) or not wish.passage or preview.kind == "grid":
            return preview
        pin = await self._pin(scope, file, wish)
        if pin and pin.nth and preview.notes:
            # A long file may have been cut round an earlier repeat.
            widened = wish.model_copy(update={"passage": pin.before + wish.passage})
            preview = await self._draw(scope, file, widened)
        return preview.model_copy(update={"pin": pin})

    async def _pin(self, scope: str, file: File, wish: PreviewWish) -> Pin | None:
        """It is remembered, because a scan takes seconds to read again."""
        part = wish.model_dump(include={"passage", "place", "value", "cell"})
        key = (scope, file.path, file.blob, *part.values())
        if key in self._pins:
            return self._pins[key]
        try:
            made = await self._readers.run(
                scope, "previews.pins:pin", file, _Pinned, name=file.path, **part
            )
        except UnreadableFile:
            return None  # The page can still look for the words.
        self._pins[key] = made.result.root
        if len(self._pins) > _MOST_PINS:
            self._pins.popitem(last=False)
        return made.result.root

    async def _draw(self, scope: str, file: File, wish: PreviewWish) -> Preview:
        # The browser draws these itself, so they need not wait for a sandbox.
        start = await asyncio.to_thread(lambda: next(self._blobs.chunks(file.blob)))
        if _PICTURE.match(start):
            return PicturePreview(kind="picture", version=file.blob.sha256)
        name = PurePosixPath(file.path).name
        if start.startswith(b"%PDF-") or (name.lower().endswith(".pdf") and _PDF.match(start)):
            return OriginalPreview(kind="pdf")
        part = wish.model_dump(exclude={"source", "value", "cell"})
        made = await self._readers.run(
            scope, "previews.jobs:preview", file, _Made, name=name, **part
        )
        preview = made.result.root
        if isinstance(preview, WordPreview) and made.output:
            content = await asyncio.to_thread(self._blobs.read, made.output)
            preview.content = b64encode(content).decode()
        return preview

    async def find(self, caller: Caller, source: Source) -> tuple[str, File]:
        """The file, and the scope of the sandbox that may read it."""
        match source:
            case Delivered(delivery=delivery):
                return await self._find_delivery(caller, delivery)
            case InConversation(conversation=conversation, path=path):
                return conversation, await self._files.get(caller, conversation, path)
            case AsRead(conversation=conversation, sha256=sha256, name=name):
                blob = await self._find_content(caller, conversation, sha256)
                return conversation, File(name or "file", blob, "upload")
            case OnDrive(drive=path):
                file = File(path, await self._drive.get(caller, path), "drive")
                return drive_scope(caller.workspace), file
