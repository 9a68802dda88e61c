"""Which sandbox belongs to whom: one for each author in each conversation, up to a cap."""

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


@dataclass
class _Lease:
    sandbox: Sandbox | None = None
    idle_since: float | None = None
    """None while a call holds it."""


class Leases:
    def __init__(self, most: int) -> None:
        self._most = most
        self._leases: dict[Hashable, _Lease] = {}
        self._freed = asyncio.Event()
        self._closing: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._leases)

    def __contains__(self, owner: Hashable) -> bool:
        return owner in self._leases

    @asynccontextmanager
    async def hold(self, owner: Hashable, pool: Pool) -> AsyncIterator[Sandbox]:
        """The owner's sandbox, for one call at a time."""
        while (lease := self._claim(owner)) is None:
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
            if not (lease.sandbox and lease.sandbox.usable) or len(self._leases) > self._most:
                self._end(owner)
            self._freed.set()
            self._freed = asyncio.Event()
            pool.refill()

    def end_if_idle(self, owner: Hashable) -> None:
        if owner in self._idle():
            self._end(owner)

    def end_idle(self, seconds: float) -> None:
        for owner, since in self._idle().items():
            if time.monotonic() - since >= seconds:
                self._end(owner)

    async def close(self) -> None:
        for owner in list(self._leases):
            self._end(owner)
        await asyncio.gather(*self._closing)

    def _claim(self, owner: Hashable) -> _Lease | None:
        if lease := self._leases.get(owner):
            if lease.idle_since is None:
                return None
            if lease.sandbox and lease.sandbox.usable:
                lease.idle_since = None
                return lease
            self._end(owner)
        if len(self._leases) >= self._most:
            if idle := self._idle():
                self._end(min(idle, key=idle.__getitem__))
            elif not _is_within_a_call.get():
                return None
        return self._leases.setdefault(owner, _Lease())

    def _idle(self) -> dict[Hashable, float]:
        leases = self._leases.items()
        return {owner: lease.idle_since for owner, lease in leases if lease.idle_since is not None}

    def _end(self, owner: Hashable) -> None:
        if (lease := self._leases.pop(owner, None)) and lease.sandbox:
            closing = asyncio.create_task(lease.sandbox.close())
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
