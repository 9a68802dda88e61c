"""The rounds that claim each time as it comes, and see to each scheduled run."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller
from dabhand.runs.scheduled import SCHEDULE
from dabhand.runs.tables import RunRow
from dabhand.schedules import news
from dabhand.schedules.claims import Claims
from dabhand.schedules.errands import Errands
from dabhand.storage.rows import now

# Short naps and the wall clock, since a long timer would not count the time that a machine slept.
_NAP_SECONDS = 1
_CLOSING_SECONDS = 10
_log = logging.getLogger(__name__)


class Clock:
    def __init__(self, claims: Claims, errands: Errands, is_lasting: bool) -> None:
        """A server that lasts for one command starts no time, which it could only cut off."""
        self._claims = claims
        self._errands = errands
        self._starts_times = is_lasting
        self._up_since = now()
        self._turn = asyncio.Lock()
        self._woken = asyncio.Event()
        self._is_closing = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """It ends with one more round, for a run that a command has just seen to its end."""
        rounds = asyncio.create_task(self._go_round())
        try:
            yield
        finally:
            self._starts_times, self._is_closing = False, True
            self._woken.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(rounds, _CLOSING_SECONDS)

    async def run_now(self, caller: Caller, schedule: str) -> str:
        """Gives the occasion."""
        async with self._turn:
            occasion = await self._claims.take_now(caller, schedule)
            await self._errands.start(caller.workspace, occasion)
        return occasion.id

    def hear_of_end(self, run: RunRow) -> None:
        if SCHEDULE in run.request:
            self._woken.set()

    async def _go_round(self) -> None:
        while True:
            self._woken.clear()
            is_last = self._is_closing
            try:
                async with self._turn:
                    await self._round(FIRST_WORKSPACE)
            except Exception:
                _log.exception("Schedules could not be seen to")
            if is_last:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(_NAP_SECONDS):
                    await self._woken.wait()

    async def _round(self, workspace: str) -> None:
        due = await self._claims.take_due(workspace, self._up_since) if self._starts_times else []
        for occasion in due:
            if occasion.status == "waiting":
                await self._errands.tell(workspace, occasion, news.holds_up(occasion))
        for occasion, latest in await self._claims.open(workspace):
            if latest:
                await self._errands.follow(workspace, occasion, latest)
            elif self._starts_times:
                await self._errands.start(workspace, occasion)
