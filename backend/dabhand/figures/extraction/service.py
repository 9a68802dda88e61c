"""Reading many files, and entering what they hold in the ledger."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand.figures.extraction.batch import Batch
from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.reading import Reading
from dabhand.figures.extraction.recall import Recall
from dabhand.figures.handing.origins import Origins
from dabhand.figures.ledger.figure import Entry, Figure, Source, extracted
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.review.decided import Decided
from dabhand.figures.review.decisions import Decisions
from dabhand.models.service import Models
from dabhand.tools.call import Call
from dabhand_kit.reading.fields import Doubt, Field, Records, Value
from dabhand_kit.reading.numbers import with_places_of

Values = dict[str, Figure | list[dict[str, Figure]]]
_Entries = dict[str, Entry | list[dict[str, Entry]]]

_EVIDENCE = {"sha256", "locator", "quote", "method", "ocr"}


@dataclass(frozen=True)
class Extracted:
    reading: Reading
    values: Values
    decided: Decided = Decided()  # noqa: RUF009  It is frozen.

    def for_kit(self) -> dict[str, Any]:
        """The shape of `dabhand_kit.figures.Document`."""
        reading = self.reading
        doubts = {name: one for name, one in reading.findings.items() if isinstance(one, Doubt)}
        return {
            "file": reading.file.path,
            "part": reading.part,
            "status": reading.status,
            "reason": reading.reason,
            "readable": reading.readable,
            "copy_of": reading.copy_of,
            "values": _each(self.values, _with_evidence),
            "in_passing": [name for name, doubt in doubts.items() if not doubt.labelled],
            "quotes": {
                name: figure.source.quote
                for name, figure in self.values.items()
                if isinstance(figure, Figure) and figure.source
            },
            "doubts": {name: f"{reading.named} {one.reason}" for name, one in doubts.items()},
            **asdict(self.decided),
        }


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
        readings = await batch.read(await self._origins.told_apart(call.run, files))
        # In the files' order, and not the order that they were read in, so that ids repeat.
        entries = [_entries(reading, fields) for reading in readings]
        flat: list[Entry] = []
        for of_file in entries:
            _each(of_file, flat.append)
        linked = await self._origins.of_values(call.run, files, flat)
        recorded = await self._ledger.record(call.run, linked)
        figures = {entry.key: figure for entry, figure in zip(flat, recorded, strict=True)}
        read = [
            Extracted(reading, _each(of_file, lambda entry: figures[entry.key]))
            for reading, of_file in zip(readings, entries, strict=True)
        ]
        return await self._decisions.applied(call, fields, read)


def _with_evidence(figure: Figure) -> dict[str, Any]:
    return figure.for_kit() | (figure.source.model_dump(include=_EVIDENCE) if figure.source else {})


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
        return extracted(field.type, label[:1].upper() + label[1:], value, source)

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


def _each(values: dict[str, Any], change: Callable[[Any], object]) -> dict[str, Any]:
    """The same fields and records, with each single value changed."""
    return {
        name: [_each(row, change) for row in value] if isinstance(value, list) else change(value)
        for name, value in values.items()
    }
