from typing import Any, Self

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from dabhand.accounts.guard import SignedIn
from dabhand.runs.routes import Started
from dabhand.text import Body
from dabhand.tools.direct import DirectCalls
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool, Origin


class ToolRequest(Body):
    conversation: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class ToolReply(BaseModel):
    result: Any


class ToolEntry(BaseModel):
    name: str
    description: str
    arguments: dict[str, Any]
    """A JSON Schema."""
    result: dict[str, Any]
    """Another."""
    origin: Origin
    permissions: list[str]
    off: str | None
    """What to do before it can be used."""

    @classmethod
    def of(cls, tool: AnyTool) -> Self:
        return cls(
            name=tool.name,
            description=tool.description,
            arguments=tool.schema,
            result=tool.result_schema,
            origin=tool.origin,
            permissions=list(tool.permissions),
            off=tool.off,
        )


def routes(gate: Gate, direct: DirectCalls) -> APIRouter:
    router = APIRouter(prefix="/tools", tags=["tools"])

    @router.get("")
    async def list_tools(
        caller: SignedIn, conversation: str | None = None, off: bool = False
    ) -> list[ToolEntry]:
        """With `off`, also those that cannot be used yet."""
        tools = await (gate.known if off else gate.offered)(caller, conversation=conversation)
        return [ToolEntry.of(tool) for tool in tools.values()]

    @router.post("/{name}", responses={202: {"model": Started}})
    async def call_tool(
        caller: SignedIn, name: str, body: ToolRequest, response: Response
    ) -> ToolReply | Started:
        """Answers 202 if it must wait for a person. The run's `outputs` then get the `result`."""
        result = await direct.call(caller, body.conversation, name, body.arguments)
        if isinstance(result, str):
            response.status_code = 202
            return Started(run=result)
        return ToolReply(result=result.model_dump(mode="json"))

    return router
