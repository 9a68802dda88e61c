"""One call's reading of many files, side by side. What the conversation has read is reused."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import replace

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand.figures.extraction.reading import ByRule, Reading, answer, judge, read_by_rule
from dabhand.figures.extraction.recall import Known, Recall, question
from dabhand.figures.extraction.subagent import Slip
from dabhand.models.model import Model
from dabhand.tools.call import Call
from dabhand_kit.reading.date_order import agreed
from dabhand_kit.reading.document import DateOrder
from dabhand_kit.reading.fields import Doubt, Field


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
        self._recall = recall
        self._places = asyncio.Semaphore(at_once)
        self._known: dict[str, Known] = {}
        self._readings: dict[File, Reading] = {}

    async def read(self, files: Sequence[File]) -> list[Reading]:
        self._known = await self._recall.of(self._call.run, files, bool(self._model))
        # Of files with the same bytes, the shortest name is seldom "Copy of ...".
        by_length = sorted(files, key=lambda file: len(file.path), reverse=True)
        originals = {file.blob: file for file in by_length}
        for file in files:
            if (original := originals[file.blob]) is not file and file.blob.size:
                reason = f"'{file.path}' is a copy of '{original.path}'."
                self._end(Reading(file, "copy", reason, copy_of=original.path))

        await _side_by_side(self._read(f, None) for f in files if f not in self._readings)
        usual = agreed(order for known in self._known.values() for order in known.orders_shown)
        await _side_by_side(self._read(f, usual) for f in files if f not in self._readings)
        return [self._readings[file] for file in files]

    async def _read(self, file: File, orders: Sequence[DateOrder] | None) -> None:
        """Until `orders` are known, a file whose dates depend on them is left waiting."""
        async with self._places:
            by_rule, known = None, self._known.get(file.blob.sha256)
            if known is None:
                if (by_rule := await self._by_rule(file, orders)) is None:
                    return
                known = Known(orders_shown=by_rule.orders_shown, lacks_order=by_rule.lacks_order)
                self._known[file.blob.sha256] = known
            if known.lacks_order and _asks_for_a_date(self._fields) and orders is None:
                return
            keys = {field: question(field, file, orders) for field in self._fields}
            if unread := [field for field, key in keys.items() if key not in known.answers]:
                if (by_rule := by_rule or await self._by_rule(file, orders)) is None:
                    return
                new = await answer(self._model, file, unread, by_rule)
                known.answers |= {keys[field]: found for field, found in new.items()}
            answers = {field: known.answers[key] for field, key in keys.items()}
            reading = judge(file, answers, with_model=bool(self._model))
            if unread:
                await self._remember(reading, known, keys)
            self._end(replace(reading, reused=not unread))

    async def _remember(self, reading: Reading, known: Known, keys: dict[Field, str]) -> None:
        # A model may do better another time, with its slips and with what sent a file to review.
        is_in_review = self._model and reading.status == "review"
        for field, key in keys.items():
            found = reading.findings.get(field.name)
            is_wanting = field.required and isinstance(found, Doubt | None)
            if isinstance(found, Slip) or (is_in_review and is_wanting):
                del known.answers[key]
        await self._recall.keep(self._call.run, reading.file, bool(self._model), known)

    async def _by_rule(self, file: File, orders: Sequence[DateOrder] | None) -> ByRule | None:
        """For every field, and not only the unread, since each helps to tell the others apart."""
        self._call.progress(file.path, f"Reading {file.path}", "working")
        found = await read_by_rule(
            self._call.run, self._readers, self._model, file, self._fields, orders or ()
        )
        if isinstance(found, ByRule):
            return found
        self._end(found)
        return None

    def _end(self, reading: Reading) -> None:
        path = reading.file.path
        self._readings[reading.file] = reading
        text = reading.reason or f"{'Already read' if reading.reused else 'Read'} {path}"
        self._call.progress(path, text, "problem" if reading.status == "review" else "done")


async def _side_by_side(readings: Iterable[Coroutine[None, None, None]]) -> None:
    try:
        async with asyncio.TaskGroup() as group:
            for reading in readings:
                group.create_task(reading)
    except ExceptionGroup as failures:
        # A wrong key or a missing sandbox fails every file in the same way.
        raise failures.exceptions[0] from None


def _asks_for_a_date(fields: Sequence[Field]) -> bool:
    return any(field.type == "date" or _asks_for_a_date(field.columns) for field in fields)
