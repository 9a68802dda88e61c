"""Taking a file that fills a gap or replaces another, and putting it where the run will read it."""

from collections.abc import AsyncIterable
from posixpath import basename, commonpath, dirname, join

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import DRIVE, clean_path, is_within, on_drive
from dabhand.conversations.uploads import Uploads
from dabhand.documents.drive import Drive
from dabhand.errors import BadInput, Conflict
from dabhand.figures.review.bench import Bench
from dabhand.figures.review.decision import Decision, Subject


class Supplies:
    def __init__(self, files: ConversationFiles, drive: Drive, uploads: Uploads) -> None:
        self._files = files
        self._drive = drive
        self._uploads = uploads

    async def take(
        self, caller: Caller, bench: Bench, name: str, content: AsyncIterable[bytes], size: int
    ) -> list[Decision]:
        """Only an attachment is really replaced. One on the drive or in a zip is passed over."""
        conversation, name = bench.run.conversation, basename(clean_path(name))
        blob = await self._uploads.receive(name, content, size)
        old = bench.paper.subject.model_copy(update={"part": ""}) if bench.matter.papers else None
        if old and old.sha256 == blob.sha256:
            raise BadInput(f"'{name}' is the very file that needs review. Choose another.")
        held = {file.path for file in await self._files.all(caller, conversation)}
        path = join(_folder_for(bench, held), name)
        is_replaced = old and old.file in held and not is_within(path, DRIVE)
        if is_within(path, DRIVE):
            saved = {on_drive(path): blob}
            path = join(
                DRIVE, *await self._drive.edit(caller, lambda p: p.save(saved, "keep_both"))
            )
        elif path in held and not (old and old.file == path):
            raise Conflict(f"There is already a file '{path}'. Give the new one another name.")
        else:
            gone = [old.file] if old and is_replaced else []
            await self._files.change(caller, conversation, "upload", {path: blob}, gone)
        new = Subject(file=path, sha256=blob.sha256)
        if old and not is_replaced:
            return [bench.decision("prefer", [new, old])]
        return [bench.decision("supply", [new], text=old.file if old else "", lasting=False)]


def _folder_for(bench: Bench, held: set[str]) -> str:
    """That of the file in hand, or the one that holds all that were read."""
    papers = [bench.paper] if bench.matter.papers else bench.matter.pile.papers
    folder = commonpath([dirname(paper.subject.file) for paper in papers] or [""])
    return next((dirname(zip) for zip in held if is_within(folder, zip)), folder)
