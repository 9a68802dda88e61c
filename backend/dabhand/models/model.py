"""The wrapper round every model call: retries, plain errors and token counts."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from langchain_core.exceptions import ContextOverflowError, ModelError
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, message_chunk_to_message
from langchain_core.messages.ai import add_ai_message_chunks

from dabhand.models import failures
from dabhand.models.endpoint import Endpoint
from dabhand.text import well_formed

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_PAUSES_SECONDS = (0.5, 2.0)
_OVERFLOW = re.compile(r"context (length|size|window)")  # As compatible servers put it.
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


class Listener(Protocol):
    def start_over(self) -> None:
        """An attempt is beginning. Any text from an earlier one no longer counts."""

    def hear(self, text: str) -> None: ...


@dataclass(frozen=True)
class Model:
    endpoint: Endpoint
    client: "BaseChatModel"
    count_tokens: Callable[[int, int], Awaitable[None]] | None = None
    context_tokens: int = 128_000
    """What it can read at once."""

    async def ask(
        self,
        messages: Sequence[BaseMessage],
        tools: Sequence[ToolSpec],
        listener: Listener | None = None,
    ) -> AIMessage:
        """Raises `ModelFailure`, which says what to do."""
        pauses = iter(_PAUSES_SECONDS)
        while True:
            try:
                reply = await self._attempt(messages, tools, listener)
                break
            except Exception as error:
                if not _may_pass(error) or (pause := next(pauses, None)) is None:
                    raise self._explain(error) from None
                await asyncio.sleep(pause)
        if self.count_tokens and (usage := reply.usage_metadata):
            await self.count_tokens(usage["input_tokens"], usage["output_tokens"])
        return reply

    async def _attempt(
        self, messages: Sequence[BaseMessage], tools: Sequence[ToolSpec], listener: Listener | None
    ) -> AIMessage:
        if listener:
            listener.start_over()
        functions = [{"type": "function", "function": vars(tool)} for tool in tools]
        bound = self.client.bind_tools(functions) if functions else self.client
        chunks = []
        async for chunk in bound.astream(list(messages)):
            assert isinstance(chunk, AIMessageChunk)
            chunks.append(chunk)
            if listener and chunk.text:
                listener.hear(well_formed(chunk.text))
        reply = message_chunk_to_message(add_ai_message_chunks(*chunks))
        return AIMessage(**well_formed(reply.model_dump()))

    def _explain(self, error: Exception) -> failures.ModelFailure:
        if isinstance(error, ContextOverflowError) or _OVERFLOW.search(_said(error)):
            return failures.overflowed(self.endpoint)
        if (status := getattr(error, "status_code", 0)) >= 400:
            return failures.refused(self.endpoint, status, _said(error))
        if _may_pass(error):
            return failures.unreachable(self.endpoint)
        _log.warning("%s gave %s: %s", self.endpoint.host, type(error).__name__, error)
        return failures.garbled(self.endpoint)


def _may_pass(error: Exception) -> bool:
    if isinstance(error, ModelError):
        return error.is_retryable
    # A connection that breaks in mid-stream comes through as the HTTP library's own error.
    is_broken = any(kind.__name__ == "TransportError" for kind in type(error).__mro__)
    return is_broken or getattr(error, "status_code", 0) >= 500


def _said(error: Exception) -> str:
    match getattr(error, "body", None):
        case {"error": {"message": str(message)}} | {"message": str(message)}:
            return message
    return str(error)
