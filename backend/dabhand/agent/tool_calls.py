"""Middleware that sends each of the model's tool calls through the gate."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import BaseMessage, ToolCall, ToolMessage

from dabhand.agent.context import TurnContext
from dabhand.agent.results import Results
from dabhand.errors import DabhandError, NeedsOperator
from dabhand.models.replies import UNREADABLE
from dabhand.sandbox.tools import RunShell
from dabhand.skills.foreign.calls import our_call
from dabhand.tools.call import Call
from dabhand.tools.gate import Gate

_MOST_IN_USE = 5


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
                messages = [*request.state["messages"], *turn.results]
                name, given, refusal = await _as_it_is_meant(turn, asked, messages)
                result = await self._gate.call(replace(call, refusal=refusal), name, given)
                text = await self._results.for_model(turn, name, result)
        except NeedsOperator:
            raise  # No model can mend a missing sandbox or a wrong key.
        except DabhandError as error:
            text = f"Error: {_edit_of(call)}{error}"
            turn.results.append(ToolMessage(text, tool_call_id=call.id, status="error"))
        else:
            turn.results.append(ToolMessage(_edit_of(call) + text, tool_call_id=call.id))
        return turn.results[-1]


async def _as_it_is_meant(
    turn: TurnContext, asked: ToolCall, messages: Sequence[BaseMessage]
) -> tuple[str, dict[str, Any], str | None]:
    """Our tool, its arguments, and any reason why the active skills refuse it."""
    reach, name, given = turn.reach, asked["name"], asked["args"]
    if name == RunShell.name or name not in reach.tools:
        in_use = await reach.snapshots(reach.activated(messages, asked["id"])[-_MOST_IN_USE:])
        name, given = our_call(name, given, in_use, reach.tools)
    active = reach.activated(messages[turn.earlier :], asked["id"])
    return name, given, await reach.refusal(active, name, given)


def _edit_of(call: Call) -> str:
    if not call.edits:
        return ""
    arguments = json.dumps(call.edits[-1], ensure_ascii=False)
    return f"Before approving this call, the user changed its arguments to {arguments}\n\n"
