"""Several middleware as one.

LangChain wraps each that it is given for tracing, which costs two trips to a thread at every
step, even when nothing is traced.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest

from dabhand.agent.context import TurnContext

Middleware = AgentMiddleware[Any, TurnContext]
Request = ModelRequest[TurnContext]
Handler = Callable[[Request], Awaitable[Any]]


class Layers(Middleware):
    def __init__(self, *outermost_first: Middleware) -> None:
        self._layers = outermost_first

    async def awrap_model_call(self, request: Request, handler: Handler) -> Any:
        for layer in reversed(self._layers):
            handler = partial(layer.awrap_model_call, handler=handler)
        return await handler(request)
