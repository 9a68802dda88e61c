"""One call's reading of many files, side by side."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence, Set

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.figures.extraction.by_rule import Content, Opened, read_by_rule
from dabhand.figures.extraction.copies import same_bytes, saved_twice
from dabhand.figures.extraction.inquiry import Inquiry
from dabhand.figures.extraction.reading import Reading
from dabhand.figures.extraction.recall import Recall
from dabhand.models.model import Model
from dabhand.tools.call import Call
from dabhand.wording import counted
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.habits import Hints, hints_for


class Batch:
    def __init__(
        self,
        call: Call,
        fields: Sequence[Field],
        readers: Readers,
        model: Model | None,
        recall: Recall,
        at_once: int,
    ) -> None:
        self._call = call
        self._fields = fields
        self._readers = readers
        self._model = model
        self._endpoint = model.endpoint if model else None
        self._recall = recall
        self._places = asyncio.Semaphore(at_once)
        self._decided: Set[str] = frozenset()
        self._contents: dict[File, Content] = {}
        self._readings: dict[File, list[Reading]] = {}

    async def read(self, files: Sequence[File], decided: Set[str]) -> list[Reading]:
        """`decided` has the hashes of those that a person has ruled on."""
        self._decided = decided
        for copy in same_bytes(files).values():
            self._end([copy])
        unread = [file for file in files if file not in self._readings]
        recalled = await self._recall.of(self._call.run, unread, self._endpoint)
        inquiries = {
            file: (Inquiry(file, self._fields, known, self._open, self._model), key)
            for file, (key, known) in recalled.items()
        }
        await _side_by_side(self._read(*one, hints=None) for one in inquiries.values())
        hints = hints_for([content.habits for content in self._contents.values()])
        await _side_by_side(
            self._read(*inquiries[file], hints=its_own)
            for file, its_own in zip(list(self._contents), hints, strict=True)
            if file not in self._readings
        )
        for copy in saved_twice(self._readings, self._contents, self._fields).values():
            self._end([copy])
        return [reading for file in files for reading in self._readings[file]]

    async def _read(self, inquiry: Inquiry, key: str, hints: Hints | None) -> None:
        """Until there are `hints`, a file that needs them is left waiting."""
        file = inquiry.file
        async with self._places:
            try:
                self._contents[file] = await inquiry.content()
                if hints is None and inquiry.needs_neighbours:
                    return
                readings = await inquiry.readings(
                    hints or Hints(), file.blob.sha256 in self._decided
                )
            except UnreadableFile as error:
                readings = [Reading(file, "review", str(error), readable=False)]
            finally:
                inquiry.set_aside()
            # What a fallback answered is not this model's.
            if inquiry.is_fresh and (not self._model or self._model.endpoint == self._endpoint):
                await self._recall.keep(self._call.run.caller, file, key, inquiry.known)
            self._end(readings)

    async def _open(self, file: File, hints: Hints) -> Opened:
        self._call.progress(file.path, f"Reading {file.path}", "working")
        conversation, with_text = self._call.run.conversation, bool(self._model)
        return await read_by_rule(self._readers, conversation, file, self._fields, hints, with_text)

    def _end(self, readings: list[Reading]) -> None:
        first = readings[0]
        self._readings[first.file] = readings
        records = f" ({counted(len(readings), 'record')})" if len(readings) > 1 else ""
        read = f"{'Already read' if first.reused else 'Read'} {first.file.path}{records}"
        problem = next((one.reason for one in readings if one.status == "review"), None)
        text = problem or (read if records else first.reason or read)
        self._call.progress(first.file.path, text, "problem" if problem else "done")


async def _side_by_side(readings: Iterable[Coroutine[None, None, None]]) -> None:
    try:
        async with asyncio.TaskGroup() as group:
            for reading in readings:
                group.create_task(reading)
    except ExceptionGroup as failures:
        # A wrong key or a missing sandbox fails every file in the same way.
        raise failures.exceptions[0] from None
