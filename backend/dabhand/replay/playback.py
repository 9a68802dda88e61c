"""The calls of one replay: each is run again, or answered from the record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from dabhand.documents.drive import Drive
from dabhand.errors import DabhandError, NeedsOperator
from dabhand.replay.recording import end_of
from dabhand.replay.scene import Scene
from dabhand.replay.stand_in import Recorded
from dabhand.runs import tape
from dabhand.runs.context import RunContext
from dabhand.tools.call import Call, Stopped
from dabhand.tools.gate import Gate
from dabhand.tools.records import Record
from dabhand.tools.tool import AnyTool, Result
from dabhand.workflows.running.finished import RUN_WORKFLOW

AGAIN = "again"
"""On the tape of a replay's call: whether it really ran, or was taken from the record."""


class Playback:
    def __init__(
        self,
        records: Sequence[Record],
        again: Mapping[str, AnyTool],
        scene: Scene,
        gate: Gate,
        drive: Drive,
    ) -> None:
        """`again` has the tool, as it then was, of each call that is to run."""
        self._records = {record.id: record for record in records}
        self._again = again
        self._scene = scene
        self._gate = gate
        self._drive = drive
        self._within = defaultdict[str | None, list[Record]](list)
        for record in records:
            whole = record.id.rpartition("/")[0]
            self._within[whole if whole in self._records else None].append(record)
        self.overlapping = _overlapping([one for one in records if one.id not in self._within])

    async def in_order(self, run: RunContext, by_workflow: bool, within: str | None = None) -> None:
        """Make the calls as they were made, with nothing in charge."""
        for record in self._within.get(within, ()):
            call = Call(run, record.id, by_workflow=by_workflow or record.tool == RUN_WORKFLOW)
            try:
                await self._gate.call(call, record.tool, record.arguments)
            except NeedsOperator:
                raise
            except DabhandError:
                continue  # It is in the log, to be compared with the original's.

    async def play(self, call: Call, name: str, given: dict[str, Any]) -> Result:
        record = self._records.get(call.id)
        if record is None or record.tool != name:
            raise Stopped(
                "The replay has gone another way than the run did, to a step with no record."
            )
        if call.deadline:  # Whether it ended in time is on record, and is not left to chance.
            call.deadline.reschedule(None)
        tool, began, ended = self._again.get(call.id), record.started_at, end_of(record)
        tape.note(AGAIN, tool is not None)
        if tool is None:
            await self.in_order(call.run, by_workflow=True, within=call.id)
            await self._scene.catch_up(began, ended)
            await self._scene.restore(record)
            record.raise_its_error()
            if record.ended_at is None:
                raise Stopped("It was cut off.")
            return Recorded.of(record)
        # Calls that overlapped took their figures' ids by turns, which cannot be staged again.
        await self._scene.catch_up(began, ended if call.id in self.overlapping else began)
        arguments = tool.accept(given if record.edited is None else record.edited)
        with (
            self._drive.scratch(call.run.caller, self._scene.drive_of(record)) as caller,
            tape.running(tape.Tape(record.tape or {}, is_playing=True)),
        ):
            run = replace(call.run, caller=caller, use_model=False)
            result: Result = await tool.run(replace(call, run=run, by_model=False), arguments)
        return result


def _overlapping(records: Sequence[Record]) -> set[str]:
    """They come in the order that they began."""
    busy_until = accumulate(map(end_of, records), max)
    found = set()
    for one, later, until in zip(records, records[1:], busy_until, strict=False):
        if later.started_at < until:
            found.add(later.id)
        if later.started_at < end_of(one):
            found.add(one.id)
    return found
