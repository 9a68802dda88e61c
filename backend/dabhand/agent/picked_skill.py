"""Middleware that activates the skill that a message names with `/`, without asking the model."""

from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.messages.tool import tool_call

from dabhand.agent.layers import Handler, Middleware, Request
from dabhand.skills.tools import ActivateSkill


class PickedSkill(Middleware):
    async def awrap_model_call(self, request: Request, handler: Handler) -> Any:
        turn = request.runtime.context
        if not turn.picked or len(request.messages) > turn.earlier:
            return await handler(request)
        call = tool_call(name=ActivateSkill.name, args=turn.picked, id=turn.run.id)
        return AIMessage("", tool_calls=[call])
