"""Ollama's own API, where the size of the context can be set.

Its Python client is not used. That drops what is nested in a tool's schema, and cannot ask for an
error in place of a prompt that is silently cut.
"""

import json
from collections.abc import AsyncIterator, Sequence
from typing import Any

import httpx
from langchain_core.exceptions import ModelAPIError
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, ToolMessage
from langchain_core.messages.tool import tool_call_chunk
from langchain_core.outputs import ChatGenerationChunk, ChatResult

from dabhand.models.wires.wire import Seal, Wire

_USUAL_CONTEXT = 32_768
_ROLES = {"system": "system", "human": "user", "ai": "assistant", "tool": "tool"}


class Ollama(Wire):
    def _open(self) -> BaseChatModel:
        key = self.endpoint.key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._http = httpx.AsyncClient(base_url=self.endpoint.url, headers=headers, timeout=None)
        request = {
            "model": self.endpoint.name,
            "options": {"num_ctx": self.context_tokens},
            "truncate": False,
            "shift": False,
        }
        return _Chat(http=self._http, request=request, require_finish_signal=True)

    @property
    def context_tokens(self) -> int:
        return self.endpoint.context or _USUAL_CONTEXT

    async def may_see(self) -> bool:
        """It has to be asked, since a model that cannot see takes a picture without a word."""
        shown = await self._http.post("/api/show", json={"model": self.endpoint.name}, timeout=30)
        return shown.is_error or "vision" in shown.json().get("capabilities", ["vision"])

    def seal_of(self, reply: AIMessageChunk) -> Seal | None:
        return reply.additional_kwargs or None

    def with_seal(self, message: AIMessage, seal: Seal | None) -> AIMessage:
        return message.model_copy(update={"additional_kwargs": seal or {}})


class _Chat(BaseChatModel):
    http: httpx.AsyncClient
    request: dict[str, Any]

    @property
    def _llm_type(self) -> str:
        return "ollama"

    def _generate(self, *_: Any, **__: Any) -> ChatResult:
        raise NotImplementedError("Every call is streamed.")

    async def _astream(
        self, messages: list[BaseMessage], *_: Any, tools: Sequence[Any] = (), **rest: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        body = {**self.request, "messages": _written(messages), "tools": tools, "stream": True}
        if "max_tokens" in rest:
            body["options"] = {**body["options"], "num_predict": rest["max_tokens"]}
        async with self.http.stream("POST", "/api/chat", json=body) as response:
            if not response.is_success:
                await response.aread()
                response.raise_for_status()
            async for line in _lines(response):
                yield ChatGenerationChunk(message=_read(json.loads(line)))


async def _lines(response: httpx.Response) -> AsyncIterator[bytes]:
    """httpx would also split at line ends that JSON may hold inside a string."""
    rest = b""
    async for piece in response.aiter_bytes():
        *whole, rest = (rest + piece).split(b"\n")
        for line in filter(bytes.strip, whole):
            yield line
    if rest.rstrip().endswith(b"}"):
        yield rest


def _written(messages: Sequence[BaseMessage]) -> list[dict[str, Any]]:
    written, names = [], {}
    for message in messages:
        one: dict[str, Any] = {"role": _ROLES[message.type], "content": message.text}
        blocks = [block for block in message.content if isinstance(block, dict)]
        if images := [block["base64"] for block in blocks if block["type"] == "image"]:
            one["images"] = images
        if isinstance(message, AIMessage) and message.tool_calls:
            names = {call["id"]: call["name"] for call in message.tool_calls}
            one["thinking"] = message.additional_kwargs.get("thinking", "")
            one["tool_calls"] = [
                {"id": call["id"], "function": {"name": call["name"], "arguments": call["args"]}}
                for call in message.tool_calls
            ]
        if isinstance(message, ToolMessage):
            id = message.tool_call_id
            one |= {"tool_call_id": id, "tool_name": names.get(id, "")}
        written.append(one)
    return written


def _read(part: dict[str, Any]) -> AIMessageChunk:
    if "error" in part:
        raise ModelAPIError(part["error"])
    said = part.get("message", {})
    calls = [
        tool_call_chunk(name=asked["name"], args=json.dumps(asked.get("arguments") or {}))
        for asked in (call["function"] for call in said.get("tool_calls") or ())
    ]
    chunk = AIMessageChunk(content=said.get("content", ""), tool_call_chunks=calls)
    if said.get("thinking"):
        chunk.additional_kwargs = {"thinking": said["thinking"]}
    if part.get("done"):
        sent, received = part.get("prompt_eval_count", 0), part.get("eval_count", 0)
        chunk.response_metadata = {"finish_reason": part.get("done_reason") or "stop"}
        chunk.usage_metadata = {
            "input_tokens": sent,
            "output_tokens": received,
            "total_tokens": sent + received,
        }
    return chunk
