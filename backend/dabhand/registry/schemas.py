"""What the page is told about added tools. It holds no header's value."""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from dabhand.registry.faults import ToolFault
from dabhand.registry.folder import MOST_BYTES
from dabhand.registry.tool import AddedTool
from dabhand.text import Body


class ModuleSource(Body):
    source: str = Field(max_length=MOST_BYTES)


class OwnTool(BaseModel):
    name: str
    permissions: list[str]
    may: list[str]
    """The same, in plain words."""
    off: str | None

    @classmethod
    def of(cls, tool: AddedTool) -> Self:
        return cls(name=tool.name, permissions=tool.permissions, may=tool.may, off=tool.off)


class Added(BaseModel):
    name: str
    kind: Literal["python", "http"]
    file: str | None
    """Its name in the folder. None if it was added on the page."""
    tools: list[OwnTool]
    faults: list[ToolFault]
    source: str | None
    """This and `endpoint` are only for one who may change it."""
    endpoint: dict[str, Any] | None


class AddedList(BaseModel):
    added: list[Added]
    folder: str | None
