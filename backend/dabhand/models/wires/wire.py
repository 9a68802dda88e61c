"""What the wrapper needs from a provider's client."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage

from dabhand.models.endpoint import Endpoint

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_USUAL_CONTEXT = 128_000

Seal = dict[str, Any]
"""The part of a reply that only its own model can read, and wants back: signed reasoning."""


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]

    @property
    def as_function(self) -> dict[str, Any]:
        return {"type": "function", "function": vars(self)}


class Wire(ABC):
    """A client that never retries, and keeps no clock: the wrapper does both."""

    _name_of_limit = "max_tokens"

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.client = self._open()

    @abstractmethod
    def _open(self) -> "BaseChatModel": ...

    @property
    def _key(self) -> str:
        """A local server needs none, but a client with none goes looking for one."""
        return self.endpoint.key or "none"

    @property
    def context_tokens(self) -> int:
        known = (self.client.profile or {}).get("max_input_tokens")
        return self.endpoint.context or known or _USUAL_CONTEXT

    async def may_see(self) -> bool:
        """Whether pictures are worth sending."""
        return (self.client.profile or {}).get("image_inputs", True)

    def stream(
        self, messages: list[BaseMessage], tools: Sequence[ToolSpec], most_tokens: int | None
    ) -> AsyncIterator[AIMessageChunk]:
        options = self._offer(tools) if tools else {}
        if most_tokens:
            options[self._name_of_limit] = most_tokens
        return self.client.astream(messages, **options)

    def _offer(self, tools: Sequence[ToolSpec]) -> dict[str, Any]:
        return {"tools": self._declared(tools)}

    def _declared(self, tools: Sequence[ToolSpec]) -> list[Any]:
        return [tool.as_function for tool in tools]

    def seal_of(self, reply: AIMessageChunk) -> Seal | None:
        return None

    def with_seal(self, message: AIMessage, seal: Seal | None) -> AIMessage:
        """An earlier reply as it is sent back. Another model's has no seal."""
        return message
