"""A replay's own conversation, kept as the original's was when each call began."""

import asyncio
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import datetime

from dabhand.conversations.files import ConversationFiles, Origin
from dabhand.conversations.journal import ChangeRow, changes_by
from dabhand.conversations.paths import on_drive
from dabhand.figures.ledger.figure import Entry
from dabhand.figures.ledger.service import Ledger
from dabhand.replay.recording import Recording, end_of, files_after
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import ReviewItem
from dabhand.runs.tape import LENT
from dabhand.storage.blobs import Blob
from dabhand.tools.records import Record


class Scene:
    def __init__(
        self, run: RunContext, recording: Recording, files: ConversationFiles, ledger: Ledger
    ) -> None:
        self._run = run
        self._recording = recording
        self._files = files
        self._ledger = ledger
        self._to_come = deque(recording.changes_by.get(None, ()))
        self._from_drive = [one for one in recording.changes if one.origin == "drive"]
        self._figures = [*recording.figures.values()]
        self._entered = 0
        self._turn = asyncio.Lock()

    async def catch_up(self, files_to: datetime, figures_to: datetime) -> None:
        """With what came from earlier turns, from people, and from calls that ran alongside."""
        async with self._turn:
            due = []
            while self._to_come and self._to_come[0].at <= files_to:
                due.append(self._to_come.popleft())
            with changes_by(None, None):
                await self._apply(due)
            await self._enter(bisect_right(self._recording.entered_at, figures_to))

    async def restore(self, record: Record) -> None:
        """What a call that is not run again did to the files, and sent to review."""
        await self._apply(self._recording.changes_by.get(record.id, ()))
        match record.result:
            case {"review": [_, *_] as sent}:
                stood = map(ReviewItem.model_validate, self._recording.run.review)
                await self._run.set_review(record.id, [x for x in stood if x.model_dump() in sent])

    def drive_of(self, record: Record) -> dict[str, Blob]:
        """As much of the drive as the call saw."""
        if (lent := (record.tape or {}).get(LENT)) is not None:
            return {path: Blob(*blob) for path, blob in lent.items()}
        brought = files_after(one for one in self._from_drive if one.at <= end_of(record))
        return {on_drive(path): file.blob for path, file in brought.items()}

    async def _apply(self, changes: Sequence[ChangeRow]) -> None:
        run, files = self._run, files_after(changes)
        by_origin = defaultdict[Origin, dict[str, Blob]](dict)
        for file in files.values():
            by_origin[file.origin][file.path] = file.blob
        if removed := {path for one in changes for path in one.removed} - files.keys():
            await self._files.change(run.caller, run.conversation, "made", {}, removed)
        for origin, written in by_origin.items():
            await self._files.change(run.caller, run.conversation, origin, written)

    async def _enter(self, count: int) -> None:
        """In their old order, so that each figure gets its old id."""
        if count <= self._entered:
            return
        self._entered, ours = count, [*(await self._ledger.all(self._run)).values()]
        lacking = self._figures[len(ours) : count]
        if all(one.key == old.key for one, old in zip(ours, self._figures, strict=False)):
            await self._ledger.record(self._run, [Entry(**dict(one)) for one in lacking])
        else:  # The replay has come out differently, so a formula's ids mean other figures here.
            await self._ledger.adopt(
                self._run, [one.id for one in lacking], self._recording.figures
            )
