"""Middleware that sends each of the model's tool calls through the gate."""

import asyncio
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage

from dabhand.agent.tool_views import result_text
from dabhand.errors import DabhandError, NeedsOperator
from dabhand.figures.ledger import Ledger
from dabhand.runs.context import RunContext
from dabhand.sandbox.tools import Ran
from dabhand.tools.gate import Gate
from dabhand.tools.tool import Call

UNREADABLE = "unreadable_arguments"


class ThroughTheGate(AgentMiddleware):
    def __init__(self, run: RunContext, gate: Gate, ledger: Ledger) -> None:
        self._run = run
        self._gate = gate
        self._ledger = ledger
        # Models ask in one breath to make a file and to hand it over, so calls take turns.
        self._turn = asyncio.Lock()

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Any) -> ToolMessage:
        asked = request.tool_call
        assert asked["id"]
        try:
            if UNREADABLE in asked["args"]:
                raise DabhandError("The arguments were cut short or not valid JSON. Call it again.")
            async with self._turn:
                result = await self._gate.call(
                    Call(self._run, asked["id"]), asked["name"], asked["args"]
                )
        except NeedsOperator:
            raise  # No model can mend a missing sandbox or a wrong key.
        except DabhandError as error:
            return ToolMessage(f"Error: {error}", tool_call_id=asked["id"], status="error")
        figures = await self._ledger.all(self._run) if isinstance(result, Ran) else {}
        return ToolMessage(result_text(result, figures), tool_call_id=asked["id"])
