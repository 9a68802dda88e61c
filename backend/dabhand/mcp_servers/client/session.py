"""One connection to a server, from the handshake until it breaks or is closed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError
from mcp.types import Implementation, ToolListChangedNotification

from dabhand.errors import DabhandError
from dabhand.mcp_servers.client.http import Http
from dabhand.mcp_servers.client.launch import prepare
from dabhand.mcp_servers.client.stdio import Stdio
from dabhand.mcp_servers.client.transport import Transport
from dabhand.mcp_servers.entry import Entry
from dabhand.mcp_servers.failures import Broken, Forgotten
from dabhand.mcp_servers.listing import Listed, listed
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.mask import Mask
from dabhand.wording import shortened

_MOST_TOOLS = 500
_MOST_LIST_CHARACTERS = 2_000_000
_LIST_SECONDS = 30

# The package logs a traceback for each thing that a server gets wrong, which could fill a disk.
for _name in ("mcp", "client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def transport_for(
    entry: Entry, values: dict[str, str], mask: Mask, home: Path, addresses: Addresses | None
) -> Transport:
    if entry.url:
        return Http(entry.url, values, addresses)
    return Stdio(prepare(entry, values, home), mask)


class Session:
    """Whatever goes wrong is raised as a `DabhandError`, with secrets masked."""

    def __init__(self, transport: Transport, mask: Mask, on_change: Callable[[], None]) -> None:
        self._transport = transport
        self._mask = mask
        self._on_change = on_change
        self._page: list[Listed] = []
        self._client = Client(
            transport.streams(),
            client_info=Implementation(name="dabhand", version=version("dabhand")),
            message_handler=self._hear,
            middleware=[self._set_tools_aside],
            cache=None,
            validate_tool_results=False,  # That would run a stranger's patterns in this process.
        )

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._transport.seconds_to_connect) as limit, self._client:
                limit.reschedule(None)
                yield
        except Exception as error:
            raise Broken(self._explain(error)) from None

    async def tools(self) -> list[Listed]:
        if self._client.server_capabilities.tools is None:
            return []
        found: dict[str, Listed] = {}
        cursors: set[str | None] = set()
        cursor, size = None, 0
        async with asyncio.timeout(_LIST_SECONDS):
            while cursor not in cursors:
                cursors.add(cursor)
                cursor = (await self._client.list_tools(cursor=cursor)).next_cursor or None
                for tool in self._page:
                    found.setdefault(tool.name, tool)
                    size += len(tool.model_dump_json())
                if max(len(found), len(cursors)) > _MOST_TOOLS or size > _MOST_LIST_CHARACTERS:
                    raise DabhandError(
                        f"Its list of tools is longer than {_MOST_TOOLS} tools or "
                        f"{_MOST_LIST_CHARACTERS // 10**6} MB. Set it to offer fewer."
                    )
        return list(found.values())

    async def call(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """The result as MCP writes it, not yet masked."""
        try:
            result = await self._client.call_tool(tool, arguments)
        except SessionNotFoundError:
            raise Forgotten("It no longer knows this connection. Try again.") from None
        except ConnectionClosedError as error:
            raise Broken(self._explain(error)) from None
        except Exception as error:
            raise DabhandError(self._explain(error)) from None
        return result.model_dump(by_alias=True)

    async def _hear(self, message: object) -> None:
        if isinstance(message, ToolListChangedNotification):
            self._on_change()

    async def _set_tools_aside(self, message: Any, call_next: Any) -> Any:
        """The package would refuse a whole list for one faulty tool, so it sees only sound ones."""
        result = await call_next(message)
        if message.method != "tools/list" or not isinstance(result.get("tools"), list):
            return result
        given = result["tools"][: _MOST_TOOLS + 1]
        self._page = page = await asyncio.to_thread(listed, given, self._mask)
        return result | {"tools": [{"name": t.name, "inputSchema": t.arguments} for t in page]}

    def _explain(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, DabhandError):
            said = str(error)
        elif isinstance(error, TimeoutError):
            said = f"It did not answer in time.{self._transport.last_words()}"
        elif self._transport.trouble:
            said = self._transport.trouble
        elif isinstance(error, ConnectionClosedError):
            said = "The connection to it was lost. Try again."
        elif isinstance(error, MCPError):
            said = f"It answered with an error: {error.error.message}"
        else:
            said = "Its answer is not one that MCP allows. Check that it is an MCP server."
        return shortened(self._mask.text(said), 2000)
