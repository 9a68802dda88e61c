"""One thing that was added: a Python module, or an HTTP endpoint."""

import re
from dataclasses import dataclass
from pathlib import Path

from dabhand.mcp_servers.entry import Definition
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.faults import ToolFault

_DEFINED = re.compile(r"""\bdef (\w+)|\bname *= *["']([\w-]+)""")


@dataclass(frozen=True)
class Addition:
    name: str
    """Its own on the page. For an endpoint that is its tool's name too."""
    source: str | None = None
    endpoint: Endpoint | None = None
    path: Path | None = None
    """None if it was added on the page."""
    by_admin: bool = True
    faults: tuple[ToolFault, ...] = ()
    """Why its file could not be read."""

    @property
    def label(self) -> str:
        return self.path.name if self.path else self.name

    @property
    def definition(self) -> Definition:
        """An endpoint's standing, as an MCP server's is told."""
        assert self.endpoint
        entry = self.endpoint.entry
        return Definition(self.name, entry, "file" if self.path else "page", self.by_admin)

    @property
    def likely_names(self) -> set[str]:
        """Of its tools, without running it."""
        return {self.name, *map("".join, _DEFINED.findall(self.source or ""))}
