"""Tests that are being run, so that a person can watch them or stop them."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.schemas import TestProgress
from dabhand.errors import Conflict, NeedsOperator

T = TypeVar("T")


class UnderWay:
    def __init__(self) -> None:
        self._going: dict[tuple[Caller, str], tuple[TestProgress, asyncio.Task[Any]]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await asyncio.gather(*(self.stop(*key) for key in list(self._going)))

    async def run(
        self, caller: Caller, name: str, work: Callable[[TestProgress], Coroutine[Any, Any, T]]
    ) -> T:
        """`name` is a skill's, or an import's id."""
        if (key := (caller, name)) in self._going:
            raise Conflict("Its tests are being run already. Wait for them, or stop them.")
        task = asyncio.create_task(work(progress := TestProgress()))
        self._going[key] = progress, task
        task.add_done_callback(lambda _: self._going.pop(key))
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            raise NeedsOperator("Dabhand stopped before the tests ended. Run them again.") from None
        if task.cancelled():
            raise Conflict("The tests were stopped before they ended.")
        return task.result()

    def progress(self, caller: Caller, name: str) -> TestProgress | None:
        going = self._going.get((caller, name))
        return going[0] if going else None

    async def stop(self, caller: Caller, name: str) -> None:
        if going := self._going.get((caller, name)):
            # A second request must not cut short the tidying up after the first.
            if not going[1].cancelling():
                going[1].cancel()
            await asyncio.wait([going[1]])
