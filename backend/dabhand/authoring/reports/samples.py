"""A draft's samples: what can be pointed at in one, and what a recipe reads in them all."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import PurePosixPath

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.authoring.reports.recipe import Recipe
from dabhand.authoring.reports.schemas import Glimpse, SampleReading, SampleReadings
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import is_within
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.figures.extraction.by_rule import Opened, read_by_rule
from dabhand_kit import formulas
from dabhand_kit.reading.fields import Doubt, Value
from dabhand_kit.reading.habits import Hints, hints_for
from dabhand_kit.reports.fields import field_of
from dabhand_kit.reports.parts import ReportValue
from dabhand_kit.reports.sample import SampleView

SAMPLES = "samples"

_MOST_READ, _FEW = 12, 3


class _Columns(BaseModel):
    columns: dict[str, Glimpse]
    orders: list[bool]


class Samples:
    def __init__(self, files: ConversationFiles, readers: Readers) -> None:
        self._files = files
        self._readers = readers

    async def show(self, caller: Caller, conversation: str, path: str) -> SampleView:
        file = await self._files.get(caller, conversation, path)
        job = "reports.jobs:sample"
        return (
            await self._readers.run(conversation, job, _bare(file), SampleView, name=path)
        ).result

    async def read(self, caller: Caller, conversation: str, recipe: Recipe) -> SampleReadings:
        """As a run would with no model, where the samples settle each other's dates."""
        every = [
            f for f in await self._files.all(caller, conversation) if is_within(f.path, SAMPLES)
        ]
        readings = {file: SampleReading(file=file.path) for file in every[:_MOST_READ]}
        if labelled := [one for one in recipe.values if not one.is_column]:
            await self._labelled(conversation, labelled, readings)
        if columns := [one for one in recipe.values if one.is_column]:
            await self._columns(conversation, columns, recipe.month_first, readings)
        return SampleReadings(samples=[*readings.values()], more=len(every) - len(readings))

    async def _labelled(
        self, conversation: str, values: Sequence[ReportValue], readings: dict[File, SampleReading]
    ) -> None:
        fields, opened = [*map(field_of, values)], dict[File, Opened]()

        async def read(file: File, hints: Hints) -> None:
            try:
                opened[file] = await read_by_rule(
                    self._readers, conversation, _bare(file), fields, hints, with_text=False
                )
            except UnreadableFile as error:
                readings[file].problem = str(error)

        for file in readings:
            await read(file, Hints())
        habits = [one.content.habits for one in opened.values()]
        for file, hints in zip([*opened], hints_for(habits), strict=True):
            if hints != Hints():
                await read(file, hints)
            if refusal := opened[file].content.refusal:
                readings[file].problem = f"'{_bare(file).path}' {refusal.predicate}"
            for value in values:
                if glimpse := _glimpse(value, opened[file]):
                    readings[file].values[value.id] = glimpse

    async def _columns(
        self,
        conversation: str,
        values: Sequence[ReportValue],
        month_first: bool | None,
        readings: dict[File, SampleReading],
    ) -> None:
        async def read(file: File, month_first: bool | None) -> list[bool]:
            request = {
                "name": file.path,
                "values": [*map(asdict, values)],
                "month_first": month_first,
            }
            try:
                found = await self._readers.run(
                    conversation, "reports.jobs:columns", _bare(file), _Columns, **request
                )
            except UnreadableFile as error:
                readings[file].problem = str(error)
                return []
            readings[file].values |= found.result.columns
            return found.result.orders

        orders = {order for file in readings for order in await read(file, month_first)}
        for file, reading in readings.items():
            if len(orders) == 1 and any(one.is_two_way for one in reading.values.values()):
                await read(file, min(orders))


def _bare(file: File) -> File:
    """An error names it as the person knows it."""
    return File(PurePosixPath(file.path).name, file.blob, file.origin)


def _glimpse(value: ReportValue, opened: Opened) -> Glimpse | None:
    found = [part.findings.get(value.id) for part in opened.by_rule.parts]
    type = field_of(value).type
    texts = [
        value.shown(formulas.scalar(type, one.value)) for one in found if isinstance(one, Value)
    ]
    doubts = [one.reason for one in found if isinstance(one, Doubt) and one.labelled]
    if not (texts or doubts):
        return None
    return Glimpse(texts=texts[:_FEW], count=len(texts), problem=next(iter(doubts), ""))
