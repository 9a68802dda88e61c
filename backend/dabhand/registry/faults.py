"""What keeps a tool from being added."""

import re

from pydantic import BaseModel, ConfigDict

_NAME = re.compile(r"(?!.*__)[A-Za-z][A-Za-z0-9_-]{0,63}")
"""What every provider takes. Two underscores are for the tools of MCP servers."""


class ToolFault(BaseModel):
    model_config = ConfigDict(frozen=True)

    line: int | None = None
    message: str

    def at(self, place: object) -> str:
        return f"{place}{f', line {self.line}' if self.line else ''}: {self.message}"


def checked_name(name: str) -> str:
    """Raises `ValueError`."""
    if not _NAME.fullmatch(name):
        raise ValueError(
            f"{name[:80]!r} cannot name a tool. Use up to 64 plain letters, digits and single "
            "underscores, as in exchange_rate"
        )
    return name
