"""One request to a provider, and its stream."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Protocol, cast

from langchain_core.exceptions import IncompleteStreamError
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import add_ai_message_chunks

from dabhand.models.faults import Unusable
from dabhand.models.replies import addressed_to, plain_reply
from dabhand.models.sieve import Sieve
from dabhand.models.wires.wire import ToolSpec, Wire
from dabhand.text import well_formed


class Listener(Protocol):
    def start_over(self) -> None:
        """An attempt has failed. Its text no longer counts."""

    async def hear(self, text: str) -> None: ...


async def attempt(
    wire: Wire,
    messages: Sequence[BaseMessage],
    tools: Sequence[ToolSpec],
    listener: Listener | None,
    silence: float,
    most_tokens: int | None,
) -> AIMessage:
    """Raises what the client raised, or `TimeoutError` after `silence` seconds with no news."""
    sieve, chunks, now = Sieve(tools), [], asyncio.get_running_loop().time

    async def tell(words: str) -> None:
        if listener and words:
            await listener.hear(well_formed(words))

    pieces = wire.stream(addressed_to(wire, messages), tools, most_tokens)
    stream = cast(AsyncGenerator[AIMessageChunk], pieces)
    try:
        async with asyncio.timeout(silence) as clock, aclosing(stream):
            async for chunk in stream:
                clock.reschedule(now() + silence)
                chunks.append(chunk)
                await tell(sieve.feed(chunk.text))
    except IncompleteStreamError:
        # Gemini has no finish for a prompt that it blocked.
        if any(c.response_metadata.get("prompt_feedback", {}).get("block_reason") for c in chunks):
            raise Unusable("declined") from None
        raise
    rest, written = sieve.end()
    await tell(rest)
    return plain_reply(wire, add_ai_message_chunks(*chunks), sieve.text, written)
