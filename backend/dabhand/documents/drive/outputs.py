"""A conversation's files, as they are to be saved to the drive."""

from collections.abc import Awaitable, Callable, Sequence

from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import is_within_any
from dabhand.documents.places import locate, places_of
from dabhand.errors import BadInput
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand_kit.clutter import is_clutter

Finish = Callable[[RunContext, File], Awaitable[Blob]]
"""Gives a file as a person would download it, with its figures filled in."""


class Outputs:
    def __init__(self, files: ConversationFiles, finish: Finish) -> None:
        self._files = files
        self._finish = finish

    async def at(self, run: RunContext, names: Sequence[str]) -> tuple[list[str], dict[str, Blob]]:
        """The places that these names mean, and the files within them."""
        own = await self._files.all(run.caller, run.conversation)
        everything = places_of([file.path for file in own])
        places = [locate(name, everything, "among this conversation's files") for name in names]
        files = {
            file.path: await self._finish(run, file) if file.origin == "made" else file.blob
            for file in own
            if is_within_any(file.path, places) and not is_clutter(file.path)
        }
        if not files:
            raise BadInput("There are no files to save.")
        return places, files
