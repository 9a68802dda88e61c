"""What the page is told about MCP servers. It holds no variable's or header's value."""

import shlex
from typing import Literal

from pydantic import BaseModel

from dabhand.mcp_servers.link import Link, State


class McpServer(BaseModel):
    name: str
    source: Literal["page", "file"]
    url: str | None
    command: str | None
    """The whole command line."""
    cwd: str | None
    values: list[str]
    """The names of its headers or variables."""
    state: State
    tools: int
    problem: str | None


class McpServerList(BaseModel):
    servers: list[McpServer]
    problems: list[str]
    """Those of `mcp.json`."""


def describe(link: Link, in_full: bool) -> McpServer:
    """An address, a command or what a program printed may hold a key, so not all may see them."""
    entry = link.definition.entry
    return McpServer(
        name=link.definition.name,
        source=link.definition.source,
        url=entry.url if in_full else None,
        command=shlex.join(entry.words) if in_full and entry.command else None,
        cwd=entry.cwd if in_full else None,
        values=list(entry.values) if in_full else [],
        state=link.state,
        tools=len(link.tools or ()),
        problem=link.problem and (link.problem if in_full else "It is not working. Tell an admin."),
    )
