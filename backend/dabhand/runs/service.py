"""Starting, stopping and following runs."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from ag_ui.core import RunStartedEvent

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller
from dabhand.accounts.service import Accounts
from dabhand.conversations.turns import Turn
from dabhand.errors import UNEXPECTED, BadInput, DabhandError
from dabhand.runs.context import RunContext
from dabhand.runs.durable import Durable
from dabhand.runs.events import EventLog, EventWriter
from dabhand.runs.lines import Lines
from dabhand.runs.questions import Questions
from dabhand.runs.rehearsal import IS_TEST, Rehearsal
from dabhand.runs.scheduled import SCHEDULE, Scheduled
from dabhand.runs.schemas import Ending, Run
from dabhand.runs.store import RunStore
from dabhand.runs.tables import RunRow
from dabhand.storage.database import Database
from dabhand.storage.rows import new_id

Work = Callable[[RunContext, dict[str, Any]], Awaitable[Ending]]
"""Does one kind of run, given its request. After a restart it is called again."""

_CRASHED = Ending(error=UNEXPECTED)
_log = logging.getLogger(__name__)


class Runs:
    def __init__(self, database: Database, accounts: Accounts, file: Path) -> None:
        self._store = RunStore(database)
        self.questions = Questions(database)
        self._events = EventLog(self._store)
        self._accounts = accounts
        self._file = file
        self._kinds: dict[str, Work] = {}
        self._listeners: list[Callable[[RunRow], None]] = []
        self._queued: dict[str, RunRow] = {}
        """Until each begins or is stopped."""
        self._resumed: set[str] = set()
        self._working: dict[str, asyncio.Task[Ending]] = {}
        self._steps: dict[str, asyncio.Task[Any]] = {}
        self._is_closing = False
        self._lines = Lines()
        self._rehearsals: dict[str, Rehearsal] = {}

    def register(self, kind: str, work: Work) -> None:
        self._kinds[kind] = work

    def on_end(self, listener: Callable[[RunRow], None]) -> None:
        """It hears of each run at most once, and must not wait."""
        self._listeners.append(listener)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Runs that are still going when this ends carry on at the next start."""
        unfinished = await self._store.unfinished(FIRST_WORKSPACE)
        self._resumed = {row.id for row in unfinished}
        for row in unfinished:
            self._queue(row)
        self._durable = Durable(self._file, self._carry_out)
        self._durable.launch()
        try:
            await self._resume(unfinished)
            yield
        finally:
            self._is_closing = True
            steps = list(self._steps.values())
            for step in steps:
                step.cancel()
            await asyncio.gather(*steps, return_exceptions=True)
            await self._durable.close()

    async def start(
        self,
        caller: Caller,
        conversation: str,
        kind: str,
        request: dict[str, Any],
        *,
        turn: Turn,
        time_zone: str | None = None,
        scheduled: Scheduled | None = None,
    ) -> str:
        """Add the caller's turn to the conversation, and start on the reply."""
        _require_json(request)
        now, rehearsal = _now_in(time_zone), self._rehearsals.get(conversation)
        if scheduled:
            request = {**request, SCHEDULE: scheduled.schedule}
        row = await self._store.create(
            caller,
            conversation,
            turn=turn,
            kind=kind,
            request={**request, IS_TEST: True} if rehearsal else request,
            today=rehearsal.today if rehearsal else now.date(),
            time_zone=str(now.tzinfo),
            id=scheduled.run if scheduled else None,
        )
        self._queue(row)
        await self._durable.start(caller.workspace, row.id)
        return row.id

    @contextmanager
    def rehearsing(self, conversation: str, rehearsal: Rehearsal) -> Iterator[None]:
        """Runs that start in this conversation meanwhile are tests."""
        self._rehearsals[conversation] = rehearsal
        try:
            yield
        finally:
            del self._rehearsals[conversation]

    def in_passing(self, caller: Caller, conversation: str) -> RunContext:
        """The context for one tool call outside any run. It has no row and no event log."""
        now = _now_in(None)
        return RunContext(
            new_id(), caller, conversation, now.date(), str(now.tzinfo), lambda _: None, self._store
        )

    async def get(self, caller: Caller, run: str) -> Run:
        return await self._store.get(caller, run)

    async def under_way(self, caller: Caller) -> list[Run]:
        """Oldest first."""
        return await self._store.under_way(caller)

    def follow(self, caller: Caller, run: Run, after: int) -> AsyncIterator[tuple[int, str]]:
        return self._events.follow(caller.workspace, run.id, after)

    async def stop(self, caller: Caller, run: str) -> Run:
        await self.get(caller, run)
        if row := self._queued.pop(run, None):
            await self._finish(row, Ending(cancelled=True))
        elif step := self._steps.get(run):
            # A second request must not cut short the tidying up after the first.
            if (work := self._working.get(run)) and not work.cancelling():
                work.cancel()
            await asyncio.wait([step])
        return await self.get(caller, run)

    async def stop_all(self, caller: Caller, conversation: str) -> None:
        """The latest goes first, so that none gets its turn meanwhile."""
        for run in reversed(await self.under_way(caller)):
            if run.conversation == conversation:
                await self.stop(caller, run.id)

    def _queue(self, row: RunRow) -> None:
        self._queued[row.id] = row
        self._lines.join(row.conversation, row.id)

    async def _resume(self, unfinished: Sequence[RunRow]) -> None:
        """Make good a crash that came just before DBOS heard of a run, or just after it let go."""
        for row in unfinished:
            if not await self._durable.has_given_up(row.id):
                await self._durable.start(row.workspace, row.id)
            elif self._queued.pop(row.id, None):
                await self._finish(row, _CRASHED)

    async def _carry_out(self, _workspace: str, run: str) -> None:
        step = asyncio.current_task()
        assert step is not None
        self._steps[run] = step
        step.add_done_callback(lambda _: self._steps.pop(run, None))
        if row := self._queued.get(run):
            await self._lines.wait(row.conversation, run)
        if (row := self._queued.pop(run, None)) is None:
            return  # It was stopped while it waited its turn.
        writer = EventWriter(self._events, row)
        self._working[run] = work = asyncio.create_task(self._work(row, writer))
        try:
            ending = await work
        except asyncio.CancelledError:
            if self._is_closing:
                await writer.close()
                raise
            ending = Ending(cancelled=True)
        finally:
            del self._working[run]
        try:
            await writer.close()
            await self._finish(row, ending)
        except Exception:
            _log.exception("Run %s could not be recorded", run)
            await self._finish(row, _CRASHED)

    async def _work(self, row: RunRow, writer: EventWriter) -> Ending:
        try:
            if row.status == "queued":
                writer.emit(RunStartedEvent(thread_id=row.conversation, run_id=row.id))
            rehearsal = self._rehearsals.get(row.conversation)
            if row.request.get(IS_TEST) and not rehearsal:
                return Ending(error="This was a test of a skill. Run it again from the Library.")
            caller = self._accounts.caller(row.user, row.workspace)
            context = RunContext(
                row.id,
                rehearsal.caller if rehearsal else caller,
                row.conversation,
                row.today,
                row.time_zone,
                writer.emit,
                self._store,
                self.questions,
                lambda: self._is_closing,
                flush=writer.flush,
                is_resumed=row.id in self._resumed,
                is_scheduled=SCHEDULE in row.request,
                tokens=writer.tokens,
                stand_in=rehearsal.answer if rehearsal else None,
            )
            return await self._kinds[row.kind](context, row.request)
        except DabhandError as error:
            return Ending(error=str(error))
        except Exception:
            _log.exception("Run %s failed", row.id)
            return _CRASHED

    async def _finish(self, row: RunRow, ending: Ending) -> None:
        try:
            ended = await self._store.finish(row.workspace, row.id, ending)
        finally:
            self._lines.leave(row.conversation, row.id)
        self._events.tell(row.id)
        if ended:
            for listener in self._listeners:
                listener(ended)


def _require_json(request: dict[str, Any]) -> None:
    """The database looks inside requests, and one that it cannot read fails every search."""
    try:
        json.dumps(request, allow_nan=False)
    except ValueError:
        raise BadInput("A run cannot be given NaN or Infinity. Give a number, or null.") from None


def _now_in(time_zone: str | None) -> datetime:
    try:
        return datetime.now(ZoneInfo(time_zone)) if time_zone else datetime.now().astimezone()
    except (KeyError, ValueError, OSError):
        raise BadInput(f"{time_zone!r} is not a time zone. Write it like Europe/Paris.") from None
