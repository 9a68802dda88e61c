"""Staying connected to one server in the background, so that nobody else waits for it."""

import asyncio
import contextvars
import importlib
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from dabhand.errors import UNEXPECTED, DabhandError
from dabhand.mcp_servers.entry import Definition
from dabhand.mcp_servers.failures import Broken, Forgotten
from dabhand.mcp_servers.listing import Listed
from dabhand.mcp_servers.store import Store
from dabhand.mcp_servers.values import Values
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.mask import Mask

if TYPE_CHECKING:
    from dabhand.mcp_servers.client.session import Session

State = Literal["connecting", "ready", "failed", "disabled"]

_RELIST_SECONDS = 120
_LEAST_PAUSE_SECONDS = 1
_MOST_PAUSE_SECONDS = 300

_log = logging.getLogger(__name__)


class Link:
    def __init__(
        self, definition: Definition, values: Values, store: Store, home: Path, addresses: Addresses
    ) -> None:
        self.definition = definition
        self.values = values
        self.mask = Mask(values.secrets)
        self.tools: list[Listed] | None = None
        """As last listed, even before a restart. They stay while the server is down."""
        self.problem = None if definition.entry.disabled else values.problem
        self._store = store
        self._home = home
        self._addresses = None if definition.by_admin else addresses
        self._session: Session | None = None
        self._listings = self._calls_under_way = 0
        self._task: asyncio.Task[None] | None = None
        self._settled, self._wanted, self._stale = asyncio.Event(), asyncio.Event(), asyncio.Event()

    @property
    def state(self) -> State:
        if self.definition.entry.disabled:
            return "disabled"
        return "ready" if self._session else "failed" if self.problem else "connecting"

    async def start(self) -> None:
        if not self.definition.entry.disabled:
            self.tools = await self._store.listing(self.definition)
        if self.state == "connecting":
            # A context of its own, since it outlives the request or run that started it.
            self._task = asyncio.create_task(self._keep(), context=contextvars.Context())

    def stop(self) -> asyncio.Task[None] | None:
        """Gives the task, which ends once the server's program has."""
        task, self._task = self._task, None
        if task:
            task.cancel()
        self._session, self.problem = None, "It was changed or removed meanwhile. Try again."
        self._settled.set()
        return task

    async def settle(self, seconds: float | None) -> None:
        """Wait until it is connected, or an attempt has failed."""
        if self._task:
            await _until(self._settled, seconds)

    async def revive(self) -> None:
        """If it is down, try now and not after the pause."""
        if self._task and not self._session:
            self._settled.clear()
            self._wanted.set()
            await self.settle(None)

    async def call(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            try:
                return await self._call_once(tool, arguments)
            except Forgotten:
                return await self._call_once(tool, arguments)
        except DabhandError as error:
            raise Broken(f"The MCP server '{self.definition.name}' failed. {error}") from None

    async def _call_once(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        await self.revive()
        if (session := self._session) is None:
            raise Broken(self.problem or "The connection to it was lost. Try again.")
        self._calls_under_way += 1
        try:
            return await session.call(tool, arguments)
        except Broken:
            if self._session is session:
                self._session = None
                self._stale.set()
            raise
        finally:
            self._calls_under_way -= 1

    async def _keep(self) -> None:
        # In a thread, since the import would hold up every chat for a second.
        await asyncio.to_thread(importlib.import_module, "dabhand.mcp_servers.client.session")
        pause = _LEAST_PAUSE_SECONDS
        while True:
            began, listings = time.monotonic(), self._listings
            try:
                await self._connect()
            except DabhandError as error:
                self.problem = str(error)
            except OSError as error:
                self.problem = f"It could not be started: {error.strerror}."
            except Exception:
                _log.exception("The MCP server %s could not be reached", self.definition.name)
                self.problem = UNEXPECTED
            if self._listings == listings:
                # Whoever came while a working connection was closing gets the next attempt.
                self._wanted.clear()
                self._settled.set()
            has_lasted = time.monotonic() - began > _MOST_PAUSE_SECONDS
            pause = _LEAST_PAUSE_SECONDS if has_lasted else min(pause * 2, _MOST_PAUSE_SECONDS)
            await _until(self._wanted, pause)

    async def _connect(self) -> None:
        from dabhand.mcp_servers.client.session import Session, transport_for

        entry, values = self.definition.entry, self.values.filled
        transport = await asyncio.to_thread(
            transport_for, entry, values, self.mask, self._home, self._addresses
        )
        session = Session(transport, self.mask, self._stale.set)
        async with session.open():
            try:
                await self._list(session)
                self._session, self.problem = session, None
                self._wanted.clear()
                self._settled.set()
                while True:
                    await _until(self._stale, _RELIST_SECONDS)
                    if self._session is not session:
                        return
                    # Many servers do one thing at a time, and a busy one would seem to be dead.
                    if not self._calls_under_way:
                        await self._list(session)
                    await asyncio.sleep(_LEAST_PAUSE_SECONDS)
            finally:
                self._session = None

    async def _list(self, session: "Session") -> None:
        self._stale.clear()
        if (tools := await session.tools()) != self.tools:
            await self._store.keep_listing(self.definition, tools)
            self.tools = tools
        self._listings += 1


async def _until(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
