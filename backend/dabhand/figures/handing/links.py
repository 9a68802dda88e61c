"""The file that a link in a reply means. Models write a path in every way that they have seen."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from pydantic import BaseModel

from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import DRIVE
from dabhand.documents.drive import Drive
from dabhand.documents.previews.sources import Delivered, InConversation, OnDrive, Source
from dabhand.documents.readers import UnreadableFile
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.handing.surveys import Surveys
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand_kit.references import REFERENCE

_SCHEME = re.compile(r"^(?:sandbox|file|attachment|computer):", re.IGNORECASE)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


class LinkedFile(BaseModel):
    name: str
    source: Source


class Links:
    def __init__(
        self,
        files: ConversationFiles,
        drive: Drive,
        deliveries: Deliveries,
        ledger: Ledger,
        surveys: Surveys,
    ) -> None:
        self._files = files
        self._drive = drive
        self._deliveries = deliveries
        self._ledger = ledger
        self._surveys = surveys

    async def follow(self, asker: RunContext, link: str, run: str | None) -> LinkedFile | None:
        """What `run` handed over, else the file as it is now, else as it was last handed over."""
        caller, conversation = asker.caller, asker.conversation
        handings = await self._deliveries.of_conversation(caller, conversation)
        own = {file.path: file for file in await self._files.all(caller, conversation)}
        on_drive = {f"{DRIVE}/{path}" for path in await self._drive.all(caller)}
        path = _meant(link, {*own, *(handing.path for handing in handings)}, on_drive)
        if path is None:
            return None
        handed = [handing for handing in handings if handing.path == path]
        source: Source
        if in_run := [handing for handing in handed if handing.run == run]:
            source = Delivered(delivery=in_run[-1].id)
        elif path in on_drive and (path not in own or own[path].origin == "drive"):
            source = OnDrive(drive=path.removeprefix(f"{DRIVE}/"))
        elif path in own and not await self._holds_references(asker, own[path]):
            source = InConversation(conversation=conversation, path=path)
        elif handed:
            source = Delivered(delivery=handed[-1].id)
        else:
            return None
        return LinkedFile(name=PurePosixPath(path).name, source=source)

    async def _holds_references(self, asker: RunContext, file: File) -> bool:
        name, scope = file.path.lower(), asker.conversation
        if file.origin != "made" or name.endswith(_PICTURES):
            return False
        if not (figures := await self._ledger.all(asker)):
            return False
        try:
            if survey := await self._surveys.of(scope, file):
                return any(REFERENCE.search(passage.text) for passage in survey.passages)
            return any(id in figures for id in await self._surveys.references(scope, file))
        except UnreadableFile:
            return True  # It cannot be shown to hold none.


def _meant(link: str, own: Collection[str], on_drive: Collection[str]) -> str | None:
    known = {*own, *on_drive}
    spellings = list(_spellings(link))
    for path in (*spellings, *(f"{DRIVE}/{spelling}" for spelling in spellings[:1])):
        if path in known:
            return path
    # A wrong folder or case is forgiven, so long as only one file can be meant.
    names = {PurePosixPath(spelling).name.casefold() for spelling in spellings}
    alike = [path for path in own if PurePosixPath(path).name.casefold() in names]
    return alike[0] if len(alike) == 1 else None


def _spellings(link: str) -> Iterator[str]:
    """The likeliest first. An absolute path may begin with any folders, such as /mnt/data."""
    link = _SCHEME.sub("", link.strip())
    for written in dict.fromkeys((unquote(link), link, unquote(re.split(r"[?#]", link)[0]))):
        path = unicodedata.normalize("NFC", written).replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        for start in range(len(parts) if path.startswith("/") else 1):
            yield "/".join(parts[start:])
