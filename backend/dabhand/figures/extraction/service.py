"""Reading many files, and entering what they hold in the ledger."""

from collections.abc import Sequence

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand.figures.extraction.batch import Batch
from dabhand.figures.extraction.extracted import Extracted, each_value
from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.reading import Reading
from dabhand.figures.extraction.recall import Recall
from dabhand.figures.handing.origins import Origins
from dabhand.figures.ledger.figure import Entry, Source, extracted
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.review.decisions import Decisions
from dabhand.models.service import Models
from dabhand.tools.call import Call
from dabhand.wording import capital
from dabhand_kit.reading.fields import Field, Records, Value
from dabhand_kit.reading.numbers import with_places_of

_Entries = dict[str, Entry | list[dict[str, Entry]]]


class Extraction:
    def __init__(
        self,
        readers: Readers,
        models: Models,
        ledger: Ledger,
        recall: Recall,
        decisions: Decisions,
        origins: Origins,
        at_once: int,
    ) -> None:
        self._readers = readers
        self._models = models
        self._ledger = ledger
        self._recall = recall
        self._decisions = decisions
        self._origins = origins
        self._at_once = at_once

    async def run(
        self, call: Call, files: Sequence[File], fields: Sequence[Field]
    ) -> list[Extracted]:
        fields = await self._decisions.taught(call.run, fields)
        model = await self._models.for_subagents(call.run)
        batch = Batch(call, fields, self._readers, model, self._recall, self._at_once)
        decided = await self._decisions.decided_among(call.run, files)
        readings = await batch.read(await self._origins.told_apart(call.run, files), decided)
        # In the files' order, and not the order that they were read in, so that ids repeat.
        entries = [_entries(reading, fields) for reading in readings]
        flat: list[Entry] = []
        for of_file in entries:
            each_value(of_file, flat.append)
        linked = await self._origins.of_values(call.run, files, flat)
        recorded = await self._ledger.record(call.run, linked)
        figures = {entry.key: figure for entry, figure in zip(flat, recorded, strict=True)}
        read = [
            Extracted(reading, each_value(of_file, lambda entry: figures[entry.key]))
            for reading, of_file in zip(readings, entries, strict=True)
        ]
        return await self._decisions.applied(call, fields, read)


def _entries(reading: Reading, fields: Sequence[Field]) -> _Entries:
    def entry(field: Field, of: Field, found: Value) -> Entry:
        """`field` is `of` itself, or one of its columns."""
        assert field.type != "list"
        source = Source(
            file=reading.file.path,
            sha256=reading.file.blob.sha256,
            locator=found.locator,
            quote=found.quote,
            method="model" if of.name in reading.by_model else "rule",
            made_by_code=reading.file.origin == "made",
            ocr=found.ocr,
            cell=found.cell,
        )
        has_places = field.type == "number" and not field.whole
        value = with_places_of(found.quote, found.value) if has_places else found.value
        label = spoken(of)
        return extracted(field.type, capital(label), value, source)

    entries: _Entries = {}
    for field in fields:
        match reading.findings.get(field.name):
            case Value() as found:
                entries[field.name] = entry(field, field, found)
            case Records(rows):
                entries[field.name] = [
                    {c.name: entry(c, field, row[c.name]) for c in field.columns if c.name in row}
                    for row in rows
                ]
    return entries
