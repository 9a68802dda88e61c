"""Middleware that ends a run that is going nowhere, and says why."""

from typing import Any

from langchain_core.messages import AIMessage

from dabhand.agent.layers import Handler, Middleware, Request
from dabhand.errors import DabhandError

_GO_ON = "Ask me to go on, or ask for a smaller part."


class Limits(Middleware):
    def __init__(self, most_steps: int, most_tokens: int) -> None:
        self._most_steps = most_steps
        self._most_tokens = most_tokens

    async def awrap_model_call(self, request: Request, handler: Handler) -> Any:
        turn = request.runtime.context
        steps = sum(isinstance(one, AIMessage) for one in request.messages[turn.earlier :])
        if steps >= self._most_steps:
            raise DabhandError(f"I stopped after {steps} steps without finishing. {_GO_ON}")
        if (tokens := turn.run.tokens.uncached) >= self._most_tokens:
            raise DabhandError(
                f"I stopped without finishing, since this request has used {tokens:,} tokens and "
                f"the limit for one is {self._most_tokens:,}. {_GO_ON}"
            )
        return await handler(request)
