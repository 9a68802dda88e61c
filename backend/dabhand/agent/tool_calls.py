"""Middleware that sends each of the model's tool calls through the gate."""

import json
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage

from dabhand.agent.context import TurnContext
from dabhand.agent.results import Results
from dabhand.errors import DabhandError, NeedsOperator
from dabhand.models.replies import UNREADABLE
from dabhand.tools.call import Call
from dabhand.tools.gate import Gate


class ThroughTheGate(AgentMiddleware[Any, TurnContext]):
    def __init__(self, gate: Gate, results: Results) -> None:
        self._gate = gate
        self._results = results

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Any) -> ToolMessage:
        asked, turn = request.tool_call, request.runtime.context
        assert asked["id"] and isinstance(turn, TurnContext)
        call = Call(turn.run, asked["id"], by_model=True)
        try:
            if UNREADABLE in asked["args"]:
                raise DabhandError("The arguments were cut short or not valid JSON. Call it again.")
            # Models ask in one breath to make a file and to hand it over, so calls take turns.
            async with turn.one_call:
                result = await self._gate.call(call, asked["name"], asked["args"])
                text = await self._results.for_model(turn, asked["name"], result)
        except NeedsOperator:
            raise  # No model can mend a missing sandbox or a wrong key.
        except DabhandError as error:
            text = f"Error: {_edit_of(call)}{error}"
            turn.results.append(ToolMessage(text, tool_call_id=call.id, status="error"))
        else:
            turn.results.append(ToolMessage(_edit_of(call) + text, tool_call_id=call.id))
        return turn.results[-1]


def _edit_of(call: Call) -> str:
    if not call.edits:
        return ""
    arguments = json.dumps(call.edits[-1], ensure_ascii=False)
    return f"Before approving this call, the user changed its arguments to {arguments}\n\n"
