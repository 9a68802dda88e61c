"""Background work that is done whenever it is asked for, but never twice at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from dabhand.errors import UNEXPECTED, DabhandError

_log = logging.getLogger(__name__)


class Chore:
    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work
        self._task: asyncio.Task[None] | None = None
        self.is_due = False
        """Whether it has been asked for since it last began."""
        self.problem: str | None = None
        """Why it did not get to its end, the last time."""

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def ask(self) -> None:
        self.is_due = True
        if not self.is_busy:
            self._task = asyncio.create_task(self._do())

    async def wait(self, seconds: float | None = None) -> None:
        """Until it is done, or for that long. The work goes on either way."""
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _do(self) -> None:
        while self.is_due:
            self.is_due, self.problem = False, None
            try:
                await self._work()
            except DabhandError as error:
                self.problem = str(error)
            except Exception:
                _log.exception("Background work failed.")
                self.problem = UNEXPECTED
