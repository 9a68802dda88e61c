from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from dabhand.accounts.guard import SignedIn
from dabhand.runs.service import Runs
from dabhand.text import Body
from dabhand.tools.gate import Gate
from dabhand.tools.tool import Call, Origin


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
    origin: Origin


def routes(gate: Gate, runs: Runs) -> APIRouter:
    router = APIRouter(prefix="/tools", tags=["tools"])

    @router.get("")
    async def list_tools(caller: SignedIn) -> list[ToolEntry]:
        return [
            ToolEntry(
                name=name, description=tool.description, arguments=tool.schema, origin=tool.origin
            )
            for name, tool in (await gate.offered(caller)).items()
        ]

    @router.post("/{name}")
    async def call_tool(caller: SignedIn, name: str, body: ToolRequest) -> ToolReply:
        call = Call(runs.in_passing(caller, body.conversation), "1")
        result = await gate.call(call, name, body.arguments)
        return ToolReply(result=result.model_dump(mode="json"))

    return router
