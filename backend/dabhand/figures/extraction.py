"""Reading many files side by side, and entering what they hold in the ledger."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand.figures.fields import spoken
from dabhand.figures.figure import Entry, Figure, Source, extracted
from dabhand.figures.ledger import Ledger
from dabhand.figures.reading import Reading, conclude, read_by_rule
from dabhand.models.service import Models
from dabhand.tools.tool import Call
from dabhand.wording import shortened
from dabhand_kit.reading.date_order import agreed
from dabhand_kit.reading.document import DateOrder
from dabhand_kit.reading.fields import Doubt, Field, Records, Value
from dabhand_kit.reading.numbers import with_places_of

Values = dict[str, Figure | list[dict[str, Figure]]]
_Entries = dict[str, Entry | list[dict[str, Entry]]]


@dataclass(frozen=True)
class Extracted:
    reading: Reading
    values: Values

    def for_kit(self) -> dict[str, Any]:
        """The shape of `dabhand_kit.figures.Document`."""
        reading = self.reading
        return {
            "file": reading.file.path,
            "status": reading.status,
            "reason": reading.reason,
            "readable": reading.readable,
            "copy_of": reading.copy_of,
            "values": _each(self.values, Figure.for_kit),
            "doubts": {
                name: f"'{reading.file.path}' {found.reason}"
                for name, found in reading.findings.items()
                if isinstance(found, Doubt)
            },
        }


class Extraction:
    def __init__(self, readers: Readers, models: Models, ledger: Ledger, at_once: int) -> None:
        self._readers = readers
        self._models = models
        self._ledger = ledger
        self._at_once = at_once

    async def run(
        self, call: Call, files: Sequence[File], fields: Sequence[Field]
    ) -> list[Extracted]:
        readings = await self._read_all(call, files, fields)
        # In the files' order, and not the order that they were read in, so that ids repeat.
        entries = [_entries(reading, fields) for reading in readings]
        flat: list[Entry] = []
        for of_file in entries:
            _each(of_file, flat.append)
        figures = {figure.key: figure for figure in await self._ledger.record(call.run, flat)}
        return [
            Extracted(reading, _each(of_file, lambda entry: figures[entry.key]))
            for reading, of_file in zip(readings, entries, strict=True)
        ]

    async def _read_all(
        self, call: Call, files: Sequence[File], fields: Sequence[Field]
    ) -> list[Reading]:
        model = await self._models.for_run(call.run)
        places = asyncio.Semaphore(self._at_once)
        # Of files with the same bytes, the shortest name is seldom "Copy of ...".
        by_length = sorted(files, key=lambda file: len(file.path), reverse=True)
        originals = {file.blob: file for file in by_length}

        readings: dict[File, Reading] = {}
        shown: set[DateOrder] = set()
        waiting: list[File] = []

        def keep(reading: Reading) -> None:
            path = reading.file.path
            readings[reading.file] = reading
            text = reading.reason or f"Read {path}"
            call.progress(path, text, "problem" if reading.status == "review" else "done")

        async def read_one(file: File, orders: Sequence[DateOrder] | None = None) -> None:
            """Until `orders` are known, a file whose dates depend on them is left waiting."""
            if (original := originals[file.blob]) is not file and file.blob.size:
                reason = f"'{file.path}' is a copy of '{original.path}'."
                keep(Reading(file, "copy", reason, copy_of=original.path))
                return
            async with places:
                call.progress(file.path, f"Reading {file.path}", "working")
                found = await read_by_rule(
                    call.run, self._readers, model, file, fields, orders or ()
                )
                if isinstance(found, Reading):
                    keep(found)
                    return
                shown.update(found.orders_shown)
                if orders is None and found.lacks_order and _asks_for_a_date(fields):
                    waiting.append(file)
                else:
                    keep(await conclude(model, file, fields, found))

        await _side_by_side(read_one(file) for file in files)
        usual = agreed(shown)
        await _side_by_side(read_one(file, usual) for file in waiting)
        return [readings[file] for file in files]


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


def _entries(reading: Reading, fields: Sequence[Field]) -> _Entries:
    def entry(field: Field, label: str, found: Value) -> Entry:
        assert field.type != "list"
        source = Source(
            file=reading.file.path,
            sha256=reading.file.blob.sha256,
            locator=found.locator,
            quote=shortened(found.quote, 1000),
            method="model" if reading.by_model else "rule",
            made_by_code=reading.file.origin == "made",
        )
        has_places = field.type == "number" and not field.whole
        value = with_places_of(found.quote, found.value) if has_places else found.value
        return extracted(field.type, label[:1].upper() + label[1:], value, source)

    entries: _Entries = {}
    for field in fields:
        match reading.findings.get(field.name):
            case Value() as found:
                entries[field.name] = entry(field, spoken(field), found)
            case Records(rows):
                entries[field.name] = [
                    {
                        c.name: entry(c, spoken(field), row[c.name])
                        for c in field.columns
                        if c.name in row
                    }
                    for row in rows
                ]
    return entries


def _each(values: dict[str, Any], change: Callable[[Any], object]) -> dict[str, Any]:
    """The same fields and records, with each single value changed."""
    return {
        name: [_each(row, change) for row in value] if isinstance(value, list) else change(value)
        for name, value in values.items()
    }
