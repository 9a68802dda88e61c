"""The MCP servers that a skill expects, which other agents spell in their own ways."""

import re
from collections.abc import Iterable

from dabhand.tools.tool import AnyTool

_TOOL = re.compile(r"(?<![\w-])mcp__[\w-]{1,200}")
_HOSTED = re.compile(r"^(?:claude_ai_|plugin_[^_]+_)")
_NOT_TELLING = ("mcp", "server")


def server_and_tool(name: str) -> tuple[str, str] | None:
    """Of `mcp__github__get_issue`, or `github/get_issue`. The tool may be a pattern, or empty."""
    if name.startswith("mcp__"):
        server, _, tool = name.removeprefix("mcp__").partition("__")
        return (_HOSTED.sub("", server), tool) if server else None
    server, _, tool = name.rpartition("/")
    return (server, tool) if server else None


def servers_named_in(text: str) -> list[str]:
    return [found[0] for name in _TOOL.findall(text) if (found := server_and_tool(name))]


def is_same_server(one: str, other: str) -> bool:
    """`GitHub MCP` is `github`."""
    return _gist(one) == _gist(other)


def tools_of(server: str, tools: Iterable[AnyTool]) -> list[AnyTool]:
    return [
        t for t in tools if t.origin.kind == "mcp" and is_same_server(t.origin.name or "", server)
    ]


def _gist(server: str) -> str:
    words = re.findall(r"[^\W_]+", server.casefold())
    return "".join([word for word in words if word not in _NOT_TELLING] or words)
