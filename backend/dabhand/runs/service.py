"""Starting, stopping and following runs."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from ag_ui.core import RunStartedEvent

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller
from dabhand.accounts.service import Accounts
from dabhand.conversations.turns import Turn
from dabhand.errors import UNEXPECTED, BadInput, DabhandError
from dabhand.runs.context import RunContext
from dabhand.runs.durable import Durable
from dabhand.runs.events import EventLog, EventWriter
from dabhand.runs.questions import Questions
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
        self._working: dict[str, asyncio.Task[Ending]] = {}
        self._steps: dict[str, asyncio.Task[Any]] = {}
        self._is_closing = False
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def register(self, kind: str, work: Work) -> None:
        self._kinds[kind] = work

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Runs that are still going when this ends carry on at the next start."""
        self._durable = Durable(self._file, self._carry_out)
        self._durable.launch()
        try:
            await self._resume(FIRST_WORKSPACE)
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
    ) -> str:
        """Add the caller's turn to the conversation, and start on the reply."""
        now = _now_in(time_zone)
        run = await self._store.create(
            caller,
            conversation,
            turn=turn,
            kind=kind,
            request=request,
            today=now.date(),
            time_zone=str(now.tzinfo),
        )
        await self._durable.start(caller.workspace, run)
        return run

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
        if work := self._working.get(run):
            work.cancel()
            await asyncio.wait([self._steps[run]])
        await self._finish(caller.workspace, run, Ending(cancelled=True))
        return await self.get(caller, run)

    async def stop_all(self, caller: Caller, conversation: str) -> None:
        """The latest goes first, so that none gets its turn meanwhile."""
        for run in reversed(await self.under_way(caller)):
            if run.conversation == conversation:
                await self.stop(caller, run.id)

    async def _resume(self, workspace: str) -> None:
        """Make good a crash that came just before DBOS heard of a run, or just after it let go."""
        for run in await self._store.unfinished(workspace):
            if await self._durable.has_given_up(run):
                await self._finish(workspace, run, _CRASHED)
            else:
                await self._durable.start(workspace, run)

    async def _carry_out(self, workspace: str, run: str) -> None:
        step = asyncio.current_task()
        assert step is not None
        self._steps[run] = step
        step.add_done_callback(lambda _: self._steps.pop(run, None))
        row = await self._store.row(workspace, run)
        async with self._turns.setdefault(row.conversation, asyncio.Lock()):
            writer = EventWriter(self._events, row)
            self._working[run] = work = asyncio.create_task(self._work(row, writer))
            try:
                ending = await work
            except asyncio.CancelledError:
                if self._is_closing:
                    raise
                ending = Ending(cancelled=True)
            finally:
                del self._working[run]
            try:
                await writer.flush()
                await self._finish(workspace, run, ending)
            except Exception:
                _log.exception("Run %s could not be recorded", run)
                await self._finish(workspace, run, _CRASHED)

    async def _work(self, row: RunRow, writer: EventWriter) -> Ending:
        try:
            if not await self._store.begin(row.workspace, row.id):
                return Ending(cancelled=True)
            if row.status == "queued":
                writer.emit(RunStartedEvent(thread_id=row.conversation, run_id=row.id))
            caller = self._accounts.caller(row.user, row.workspace)
            context = RunContext(
                row.id,
                caller,
                row.conversation,
                row.today,
                row.time_zone,
                writer.emit,
                self._store,
                self.questions,
                lambda: self._is_closing,
                is_resumed=row.status != "queued",
                tokens=writer.tokens,
            )
            return await self._kinds[row.kind](context, row.request)
        except DabhandError as error:
            return Ending(error=str(error))
        except Exception:
            _log.exception("Run %s failed", row.id)
            return _CRASHED

    async def _finish(self, workspace: str, run: str, ending: Ending) -> None:
        await self._store.finish(workspace, run, ending)
        self._events.wake(run)


def _now_in(time_zone: str | None) -> datetime:
    try:
        return datetime.now(ZoneInfo(time_zone)) if time_zone else datetime.now().astimezone()
    except (KeyError, ValueError, OSError):
        raise BadInput(f"{time_zone!r} is not a time zone. Write it like Europe/Paris.") from None
