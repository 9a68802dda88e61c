"""Sandboxes that are started ahead of need. One that has been taken never comes back."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from dabhand.errors import DabhandError
from dabhand.sandbox.protocol import Shape
from dabhand.sandbox.sandbox import Sandbox

_MOST_OTHER_SHAPES = 4


class Pool:
    def __init__(self, start: Callable[[], Coroutine[Any, Any, Sandbox]], size: int) -> None:
        self._start = start
        self._size = size
        self._waiting: deque[asyncio.Task[Sandbox | None]] = deque()

    @property
    def warm(self) -> int:
        return sum(map(_is_warm, self._waiting))

    @property
    def has_failed(self) -> bool:
        return any(map(_is_spent, self._waiting))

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

    async def first_is_warm(self) -> bool:
        """Wait for one, after replacing any that have failed."""
        spent = list(filter(_is_spent, self._waiting))
        self._waiting = deque(task for task in self._waiting if task not in spent)
        self.refill()
        first = list(self._waiting)[:1]
        await _close_all(spent)
        for task in first:
            await asyncio.wait([task])
        return any(task.cancelled() or task.result() for task in first)

    async def prove(self) -> None:
        """Raise `NoSandbox` unless a sandbox has started, or can be started now."""
        if not await self.first_is_warm():
            await (await self._start()).close()

    async def close(self) -> None:
        self._size = 0
        for task in self._waiting:
            task.cancel()
        await _close_all(list(self._waiting))
        self._waiting.clear()

    async def _start_quietly(self) -> Sandbox | None:
        """A failure here is met again, and reported, by the cold start that follows it."""
        with suppress(DabhandError):
            sandbox = await self._start()
            await sandbox.warm_up()
            return sandbox
        return None


class Pools:
    """The operator's pool, and a pool of one for each other shape that was wanted lately."""

    def __init__(
        self, start: Callable[[Shape], Coroutine[Any, Any, Sandbox]], usual: Shape, size: int
    ) -> None:
        self._start = start
        self._usual_shape = usual
        self._other_size = min(size, 1)
        self.usual = Pool(partial(start, usual), size)
        self._others: dict[Shape, tuple[Pool, float]] = {}
        self._closing: set[asyncio.Task[None]] = set()

    def of(self, shape: Shape) -> Pool:
        if shape == self._usual_shape:
            return self.usual
        known = self._others.pop(shape, None)
        pool = known[0] if known else Pool(partial(self._start, shape), self._other_size)
        self._others[shape] = pool, time.monotonic()
        if len(self._others) > _MOST_OTHER_SHAPES:
            self._end(next(iter(self._others)))
        return pool

    def end_unwanted(self, seconds: float) -> None:
        for shape, (_, wanted_at) in list(self._others.items()):
            if time.monotonic() - wanted_at >= seconds:
                self._end(shape)

    async def close(self) -> None:
        self.end_unwanted(0)
        await asyncio.gather(self.usual.close(), *self._closing)

    def _end(self, shape: Shape) -> None:
        closing = asyncio.create_task(self._others.pop(shape)[0].close())
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)


def _is_warm(task: asyncio.Task[Sandbox | None]) -> bool:
    started = task.result() if task.done() and not task.cancelled() else None
    return started is not None and started.usable


def _is_spent(task: asyncio.Task[Sandbox | None]) -> bool:
    """It would not start, or has died while it waited."""
    return task.done() and not _is_warm(task)


async def _close_all(tasks: list[asyncio.Task[Sandbox | None]]) -> None:
    started = await asyncio.gather(*tasks, return_exceptions=True)
    await asyncio.gather(*(box.close() for box in started if isinstance(box, Sandbox)))
