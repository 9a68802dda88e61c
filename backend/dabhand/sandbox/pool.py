"""Sandboxes that are started ahead of need. One that has been taken never comes back."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from dabhand.sandbox.protocol import NoSandbox
from dabhand.sandbox.sandbox import Sandbox


class Pool:
    def __init__(self, start: Callable[[], Coroutine[Any, Any, Sandbox]], size: int) -> None:
        self._start = start
        self._size = size
        self._waiting: deque[asyncio.Task[Sandbox | None]] = deque()

    @property
    def warm(self) -> int:
        return sum(task.done() and task.result() is not None for task in self._waiting)

    def refill(self) -> None:
        while len(self._waiting) < self._size:
            self._waiting.append(asyncio.create_task(self._start_quietly()))

    async def take(self) -> Sandbox:
        """The one that has been warming longest, or else a cold one."""
        while self._waiting:
            if sandbox := await self._waiting.popleft():
                if sandbox.usable:
                    return sandbox
                await sandbox.close()
        return await self._start()

    async def prove(self) -> None:
        """Raise `NoSandbox` unless a sandbox has started, or can be started now."""
        for first in list(self._waiting)[:1]:
            await asyncio.wait([first])
            if first.cancelled() or first.result():
                return
        await (await self._start()).close()
        self._waiting = deque(task for task in self._waiting if not task.done() or task.result())
        self.refill()

    async def close(self) -> None:
        self._size = 0
        for task in self._waiting:
            task.cancel()
        started = await asyncio.gather(*self._waiting, return_exceptions=True)
        self._waiting.clear()
        await asyncio.gather(*(box.close() for box in started if isinstance(box, Sandbox)))

    async def _start_quietly(self) -> Sandbox | None:
        """A failure here is met again, and reported, by the cold start that follows it."""
        with suppress(NoSandbox, OSError):
            return await self._start()
        return None
