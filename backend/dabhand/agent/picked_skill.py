"""Middleware that activates the skill that a message names with `/`, without asking the model."""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest
from langchain_core.messages import AIMessage
from langchain_core.messages.tool import tool_call

from dabhand.agent.context import TurnContext
from dabhand.skills.tools import ActivateSkill


class PickedSkill(AgentMiddleware[Any, TurnContext]):
    async def awrap_model_call(
        self,
        request: ModelRequest[TurnContext],
        handler: Callable[[ModelRequest[TurnContext]], Awaitable[Any]],
    ) -> Any:
        turn = request.runtime.context
        if not turn.picked_skill or len(request.messages) > turn.earlier:
            return await handler(request)
        call = tool_call(name=ActivateSkill.name, args={"name": turn.picked_skill}, id=turn.run.id)
        return AIMessage("", tool_calls=[call])
