"""Sources that did not come from a person: files that code made, and Dabhand's own reports."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from dabhand.conversations.files import File
from dabhand.documents.readers import UnreadableFile
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.handing.standing import Standing
from dabhand.figures.handing.surveys import Surveys
from dabhand.figures.ledger.figure import Entry, Figure, digest_of
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.ledger.source_tables.contents import Contents
from dabhand.figures.verifying.service import Verifier
from dabhand.runs.context import RunContext
from dabhand.sandbox.made import MadeFiles
from dabhand.storage.blobs import Blobs
from dabhand_kit.handing.survey import DIGEST

_IN_A_PDF = DIGEST.encode("utf-16-be").hex()
# Where a digest may be. This glance saves a survey of each of the many files that have none.
_MAY_HOLD_A_DIGEST = re.compile(
    rf"docProps/custom\.xml|vnd\.oasis\.opendocument|{DIGEST}|(?i:{_IN_A_PDF})".encode()
)


@dataclass(frozen=True)
class _Report:
    standing: Standing
    figures: Mapping[str, Figure]
    """Those of the conversation that made it."""


class Origins:
    def __init__(
        self,
        ledger: Ledger,
        made: MadeFiles,
        deliveries: Deliveries,
        surveys: Surveys,
        verifier: Verifier,
        blobs: Blobs,
    ) -> None:
        self.told_apart = made.told_apart
        self._ledger = ledger
        self._deliveries = deliveries
        self._surveys = surveys
        self._verifier = verifier
        self._blobs = blobs

    async def of_values(
        self, run: RunContext, files: Sequence[File], entries: Sequence[Entry]
    ) -> list[Entry]:
        """The same values. Each that was read from an earlier report leads on to its figure."""
        numbers: dict[str, list[int]] = {}
        for index, entry in enumerate(entries):
            if entry.source and entry.type == "number":
                numbers.setdefault(entry.source.file, []).append(index)
        if not numbers or not await self._deliveries.find(run.caller, 1):
            return [*entries]
        linked = [*entries]
        for file in {file.path: file for file in files if file.path in numbers}.values():
            if report := await self._report(run, file):
                found = {n: _behind_value(report.standing, entries[n]) for n in numbers[file.path]}
                ours = await self._adopt(run, report, [*found.values()])
                for index, ids in found.items():
                    untraced = [entries[index].label] * (ids is None)
                    linked[index] = _linked(entries[index], [ids or []], ours, untraced)
        return linked

    async def of_table(self, run: RunContext, file: File, entry: Entry, table: Contents) -> Entry:
        if not (report := await self._report(run, file)):
            return entry
        found = await asyncio.to_thread(_behind_cells, report.standing, table)
        ours = await self._adopt(run, report, [*found.values()])
        untraced = sorted({cell.partition(", ")[2] for cell, ids in found.items() if ids is None})
        assert entry.table
        linked = _linked(entry, [ids or [] for ids in found.values()], ours, untraced)
        order = {id: n for n, (_, id) in enumerate((linked.formula or [])[1:])}
        earlier = {cell: [order[ours[id].id] for id in ids] for cell, ids in found.items() if ids}
        rows = entry.table.model_copy(update={"earlier": earlier, "untraced": untraced})
        return linked.model_copy(update={"table": rows})

    async def _report(self, run: RunContext, file: File) -> _Report | None:
        if not await self._deliveries.find(run.caller, 1, sha256=file.blob.sha256):
            content = await asyncio.to_thread(self._blobs.read, file.blob)
            if not _MAY_HOLD_A_DIGEST.search(content):
                return None
        with suppress(UnreadableFile):
            survey = await self._surveys.of(run.conversation, file, converted=True)
            found = survey and await self._verifier.recognise(run.caller, run.conversation, survey)
            if found:
                theirs = replace(run, conversation=found.handed.figures.conversation)
                return _Report(Standing(found.comparison.verdicts), await self._ledger.all(theirs))
        return None

    async def _adopt(
        self, run: RunContext, report: _Report, found: Sequence[list[str] | None]
    ) -> dict[str, Figure]:
        ids = {id for of_one in found for id in of_one or ()}
        return await self._ledger.adopt(run, ids, report.figures)


def _behind_value(standing: Standing, entry: Entry) -> list[str] | None:
    source = entry.source
    assert source
    return standing.at(Decimal(entry.value), source.locator, source.quote, source.cell)


def _behind_cells(standing: Standing, table: Contents) -> dict[str, list[str] | None]:
    return {
        f"{row}, {column.name}": standing.at(
            value, table.locator_of(row), " | ".join(table.texts_of(row)), column.number - 1
        )
        for column in table.columns
        for row, value in enumerate(column.by_row)
        if isinstance(value, Decimal)
    }


def _linked(
    entry: Entry, found: Sequence[list[str]], ours: Mapping[str, Figure], untraced: Sequence[str]
) -> Entry:
    """`found` has what is behind each of its numbers, and `untraced` names those that were."""
    earlier = {(one := ours[id]).id: one for ids in found for id in ids}
    if not (earlier or untraced):
        return entry
    assert entry.source
    doubts = {
        "was_untraced": bool(untraced) and not entry.table,
        "made_by_code": entry.source.made_by_code and not all(found),
    }
    change = {
        "key": digest_of([entry.key, untraced, [one.key for one in earlier.values()]]),
        "source": entry.source.model_copy(update=doubts),
        "formula": ["written", *(["figure", id] for id in earlier)] if earlier else None,
        "typed_by_model": sorted({t for one in earlier.values() for t in one.typed_by_model}),
    }
    return entry.model_copy(update=change)
