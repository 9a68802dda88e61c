"""Which sandboxes belong to whom: as a rule one for each author in each conversation, to a cap."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from dabhand.sandbox.pool import Pool
from dabhand.sandbox.sandbox import Sandbox

_SHORT_CALL_SECONDS = 1
"""The pool waits so long for a call to end, since warming the next sandbox would slow it."""
_is_within_a_call = ContextVar("is_within_a_call", default=False)
"""Code that waits for a reader must not also wait for room, which may be its own."""


@dataclass(eq=False)
class _Lease:
    owner: Hashable
    sandbox: Sandbox | None = None
    idle_since: float | None = None
    """None while a call holds it."""

    @property
    def is_usable(self) -> bool:
        return self.sandbox is not None and self.sandbox.usable


class Leases:
    def __init__(self, most: int) -> None:
        self._most = most
        self._leases: list[_Lease] = []
        self._freed = asyncio.Event()
        self._closing: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._leases)

    def __contains__(self, owner: Hashable) -> bool:
        return any(lease.owner == owner for lease in self._leases)

    @asynccontextmanager
    async def hold(self, owner: Hashable, pool: Pool, beside: bool) -> AsyncIterator[Sandbox]:
        """The owner's sandbox. If that is busy a call waits, unless it may run `beside` it."""
        while (lease := self._claim(owner, beside)) is None:
            await self._freed.wait()
        within = _is_within_a_call.set(True)
        try:
            if lease.sandbox is None:
                lease.sandbox = await pool.take()
                asyncio.get_running_loop().call_later(_SHORT_CALL_SECONDS, pool.refill)
            yield lease.sandbox
        finally:
            _is_within_a_call.reset(within)
            lease.idle_since = time.monotonic()
            if not lease.is_usable or len(self._leases) > self._most:
                self._end(lease)
            self._freed.set()
            self._freed = asyncio.Event()
            pool.refill()

    def end_if_idle(self, owner: Hashable) -> None:
        for lease in self._idle():
            if lease.owner == owner:
                self._end(lease)

    def end_idle(self, seconds: float) -> None:
        for lease, since in self._idle().items():
            if time.monotonic() - since >= seconds:
                self._end(lease)

    async def close(self) -> None:
        for lease in list(self._leases):
            self._end(lease)
        await asyncio.gather(*self._closing)

    def _claim(self, owner: Hashable, beside: bool) -> _Lease | None:
        for lease in [one for one in self._idle() if one.owner == owner]:
            if lease.is_usable:
                lease.idle_since = None
                return lease
            self._end(lease)
        if owner in self and not beside:
            return None
        if len(self._leases) >= self._most:
            if idle := self._idle():
                self._end(min(idle, key=idle.__getitem__))
            elif not _is_within_a_call.get():
                return None
        self._leases.append(lease := _Lease(owner))
        return lease

    def _idle(self) -> dict[_Lease, float]:
        return {one: one.idle_since for one in self._leases if one.idle_since is not None}

    def _end(self, lease: _Lease) -> None:
        if lease not in self._leases:
            return
        self._leases.remove(lease)
        if lease.sandbox:
            closing = asyncio.create_task(lease.sandbox.close())
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
