"""Anthropic's Messages API."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from langchain_anthropic import ChatAnthropic
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    BaseMessage,
    SystemMessage,
    ToolMessage,
)
from pydantic import SecretStr

from dabhand.models.wires.wire import Seal, ToolSpec, Wire

_THOUGHTS = ("thinking", "redacted_thinking")


class Anthropic(Wire):
    def _open(self) -> ChatAnthropic:
        return ChatAnthropic(
            model=self.endpoint.name,
            base_url=self.endpoint.url,
            api_key=SecretStr(self._key),
            timeout=None,
            stream_chunk_timeout=None,
            max_retries=0,
            require_finish_signal=True,
        )

    def stream(
        self, messages: list[BaseMessage], tools: Sequence[ToolSpec], most_tokens: int | None
    ) -> AsyncIterator[AIMessageChunk]:
        """It caches only up to a mark, and charges for that: a lone question gets none."""
        marked = list(messages)
        if isinstance(marked[0], SystemMessage):
            marked[0] = _cached(marked[0])
        if len(marked) > 2:
            marked[-1] = _cached(marked[-1])
        return super().stream(marked, tools, most_tokens)

    def _declared(self, tools: Sequence[ToolSpec]) -> list[Any]:
        return [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in tools
        ]

    def seal_of(self, reply: AIMessageChunk) -> Seal | None:
        thoughts = [block for block in _blocks(reply) if block["type"] in _THOUGHTS]
        return {"thoughts": thoughts} if thoughts else None

    def with_seal(self, message: AIMessage, seal: Seal | None) -> AIMessage:
        if seal is None:
            return message
        return AIMessage([*seal["thoughts"], *_blocks(message)], tool_calls=message.tool_calls)


def _blocks(message: BaseMessage) -> list[Any]:
    parts = [message.content] if isinstance(message.content, str) else message.content
    return [{"type": "text", "text": p} if isinstance(p, str) else p for p in parts if p]


def _cached(message: BaseMessage) -> BaseMessage:
    if not (blocks := _blocks(message)):
        return message
    if isinstance(message, ToolMessage):  # So that its text is sent as it will be next time.
        result = {"tool_use_id": message.tool_call_id, "is_error": message.status == "error"}
        blocks = [{"type": "tool_result", "content": message.text, **result}]
    blocks[-1] = {**blocks[-1], "cache_control": {"type": "ephemeral"}}
    return message.model_copy(update={"content": blocks})
