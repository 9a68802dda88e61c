"""The MCP servers of each workspace, and their tools."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller, Grant
from dabhand.conversations.files import ConversationFiles
from dabhand.errors import NotFound, suggest
from dabhand.mcp_servers.entry import Entry
from dabhand.mcp_servers.failures import Broken
from dabhand.mcp_servers.file import ServersFile
from dabhand.mcp_servers.link import Link
from dabhand.mcp_servers.names import catalogue_names, check_name, prefix, require_distinct
from dabhand.mcp_servers.roster import Roster
from dabhand.mcp_servers.rules import admit, grant_for, require_changeable
from dabhand.mcp_servers.schemas import McpServer, McpServerList, describe
from dabhand.mcp_servers.tool import McpTool
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.service import Secrets
from dabhand.storage.blobs import Blobs
from dabhand.storage.database import Database
from dabhand.wording import shortened

_WATCH_SECONDS = 2
_PATIENCE_SECONDS = 10


class McpServers:
    def __init__(
        self,
        home: Path,
        database: Database,
        secrets: Secrets,
        addresses: Addresses,
        files: ConversationFiles,
        blobs: Blobs,
    ) -> None:
        self._home = home
        self._database = database
        self._secrets = secrets
        self._addresses = addresses
        self._files = files
        self._blobs = blobs
        self._rosters: dict[str, Roster] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watch = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watch.cancel()
            await asyncio.gather(*(roster.close() for roster in self._rosters.values()))

    async def tools(self, caller: Caller) -> list[McpTool]:
        """Those known so far. A server with many comes last, where a model's list may be cut."""
        links = (await self._roster(caller.workspace)).links.values()
        by_size = sorted(links, key=lambda link: len(link.tools or ()))
        return [tool for link in by_size for tool in self._tools_of(link)]

    async def expect(self, caller: Caller, text: str) -> None:
        """Wait for any server that has yet to list its tools, if `text` names one of them."""
        links = (await self._roster(caller.workspace)).links
        named = (link for name, link in links.items() if prefix(name) in text)
        await _settle((link for link in named if link.tools is None), None)

    async def tool(self, caller: Caller, server: str, tool: str) -> McpTool:
        """By the server's own name for it. It waits only for a server that was never reached."""
        caller.require(Grant.USE_TOOLS)
        link = await self._link(caller, server)
        if link.state == "disabled":
            raise NotFound(f"The MCP server '{server}' is turned off. Turn it on under Tools.")
        if link.tools is None:
            await link.settle(None)
        if link.tools is None:
            raise Broken(f"The MCP server '{server}' failed. {link.problem}")
        if tool not in (tools := {one.own_name: one for one in self._tools_of(link)}):
            raise NotFound(
                f"The MCP server '{server}' has no tool '{tool}'. {suggest(tool, tools)}"
            )
        return tools[tool]

    async def all(self, caller: Caller) -> McpServerList:
        caller.require(Grant.USE_TOOLS)
        roster = await self._roster(caller.workspace)
        return McpServerList(
            servers=[_describe(caller, link) for _, link in sorted(roster.links.items())],
            problems=roster.problems if Grant.MANAGE_TOOLS in caller.grants else [],
        )

    async def problems(self, caller: Caller) -> list[str]:
        await _settle((await self._roster(caller.workspace)).links.values(), _PATIENCE_SECONDS)
        found = await self.all(caller)
        return found.problems + [
            f"The MCP server '{server.name}': {server.problem or 'It has not answered yet.'}"
            for server in found.servers
            if server.state in ("failed", "connecting")
        ]

    async def save(self, caller: Caller, name: str, entry: Entry) -> McpServer:
        if Grant.MANAGE_TOOLS not in caller.grants:
            caller.require(Grant.ADD_TOOLS)
        check_name(name)
        roster = await self._roster(caller.workspace)
        require_distinct(name, roster.links)
        old = roster.links[name].definition if name in roster.links else None
        await roster.save(await admit(caller, name, entry, old, self._addresses))
        return await self._once_settled(caller, name)

    async def remove(self, caller: Caller, name: str) -> None:
        require_changeable(caller, (await self._link(caller, name)).definition)
        await self._rosters[caller.workspace].remove(name)

    async def check(self, caller: Caller, name: str) -> McpServer:
        """Connect afresh, and list its tools again."""
        caller.require(grant_for((await self._link(caller, name)).definition))
        await self._rosters[caller.workspace].refresh(restart=name)
        return await self._once_settled(caller, name)

    async def _once_settled(self, caller: Caller, name: str) -> McpServer:
        link = await self._link(caller, name)
        await link.settle(_PATIENCE_SECONDS / 2)
        return _describe(caller, link)

    def _tools_of(self, link: Link) -> list[McpTool]:
        listed = link.tools or []
        names = catalogue_names(link.definition.name, [tool.name for tool in listed])
        return [McpTool(names[tool.name], tool, link, self._files, self._blobs) for tool in listed]

    async def _link(self, caller: Caller, name: str) -> Link:
        if name not in (links := (await self._roster(caller.workspace)).links):
            hint = suggest(name, links) if links else "Add it under Tools, or in mcp.json."
            raise NotFound(f"There is no MCP server '{shortened(name, 100)}'. {hint}")
        return links[name]

    async def _roster(self, workspace: str) -> Roster:
        if workspace not in self._rosters:
            file = ServersFile(self._home / "mcp.json") if workspace == FIRST_WORKSPACE else None
            homes = self._home / "mcp" / workspace
            self._rosters[workspace] = Roster(
                workspace, file, homes, self._database, self._secrets, self._addresses
            )
        await self._rosters[workspace].refresh()
        return self._rosters[workspace]

    async def _watch(self) -> None:
        """So that a server that is taken out of the file stops, though nobody asks for a tool."""
        while True:
            await self._roster(FIRST_WORKSPACE)
            await asyncio.sleep(_WATCH_SECONDS)


def _describe(caller: Caller, link: Link) -> McpServer:
    return describe(link, in_full=grant_for(link.definition) in caller.grants)


async def _settle(links: Iterable[Link], seconds: float | None) -> None:
    await asyncio.gather(*(link.settle(seconds) for link in links))
