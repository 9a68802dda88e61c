"""The wrapper round every model call: retries, the fallback, plain errors and token counts."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Sequence

from langchain_core.messages import AIMessage, BaseMessage

from dabhand.models import failures
from dabhand.models.attempt import Listener, attempt
from dabhand.models.endpoint import Endpoint
from dabhand.models.faults import Fault
from dabhand.models.notices import Notices
from dabhand.models.patience import Patience
from dabhand.models.replies import CUT_SHORT, SEALED, has_pictures, without_pictures, without_seals
from dabhand.models.wires.wire import ToolSpec, Wire
from dabhand.runs.context import RunContext

__all__ = ["Model", "ToolSpec"]

_PATIENCE_SECONDS = 120
_PATIENCE_WITH_FALLBACK_SECONDS = 20
_log = logging.getLogger(__name__)


class Model:
    """A model as one run uses it. Once it has gone to its fallback, it stays there."""

    def __init__(
        self,
        wire: Wire,
        silence: float,
        run: RunContext | None = None,
        fallback: Callable[[], Awaitable[Wire]] | None = None,
    ) -> None:
        self._first = self._wire = wire
        self._silence = silence
        self._run = run
        self._notices = Notices(run)
        self._fallback = fallback
        self._blind: set[Wire] = set()

    @property
    def endpoint(self) -> Endpoint:
        return self._wire.endpoint

    @property
    def context_tokens(self) -> int:
        """What it can read at once."""
        return self._wire.context_tokens

    async def ask(
        self,
        messages: Sequence[BaseMessage],
        tools: Sequence[ToolSpec],
        listener: Listener | None = None,
        most_tokens: int | None = None,
    ) -> AIMessage:
        """Raises `ModelFailure`, which says what to do."""
        wire = self._wire
        try:
            reply = await self._persist(wire, messages, tools, listener, most_tokens)
        except (failures.Overflow, failures.Declined):
            raise
        except failures.ModelFailure as failure:
            if self._fallback is None or wire is not self._first:
                raise
            self._wire = await self._fallback()
            self._notices.fell_back(wire.endpoint, self.endpoint, failure)
            return await self.ask(messages, tools, listener, most_tokens)
        if listener and reply.response_metadata[CUT_SHORT] and not reply.tool_calls:
            self._notices.cut_short(wire.endpoint)
        if self._run and (usage := reply.usage_metadata):
            cached = usage.get("input_token_details", {}).get("cache_read") or 0
            self._run.count_tokens(usage["input_tokens"], usage["output_tokens"], cached)
        return reply

    async def _persist(
        self,
        wire: Wire,
        messages: Sequence[BaseMessage],
        tools: Sequence[ToolSpec],
        listener: Listener | None,
        most_tokens: int | None,
    ) -> AIMessage:
        can_fall_back = self._fallback and wire is self._first
        patience = Patience(_PATIENCE_WITH_FALLBACK_SECONDS if can_fall_back else _PATIENCE_SECONDS)
        while True:
            try:
                if any(map(has_pictures, messages)) and not await self._may_see(wire):
                    messages = self._blinded(wire, messages)
                return await attempt(wire, messages, tools, listener, self._silence, most_tokens)
            except Exception as error:
                fault = Fault.of(error)
                if fault.kind == "garbled":
                    _log.warning("%s gave %s: %s", wire.endpoint.host, type(error).__name__, error)
            if listener:
                listener.start_over()
            if fault.kind == "blind" and any(map(has_pictures, messages)):
                messages = self._blinded(wire, messages)
            elif fault.kind == "signature" and any(SEALED in m.additional_kwargs for m in messages):
                messages = without_seals(messages)  # A new key, or a history that was compacted.
            elif (pause := patience.pause_after(fault)) is None:
                raise failures.explained(wire.endpoint, fault)
            else:
                with self._notices.waiting(wire.endpoint, fault, pause):
                    # Subagents that were refused together should not all come back together.
                    await asyncio.sleep(pause * random.uniform(1, 1.1))

    async def _may_see(self, wire: Wire) -> bool:
        return wire not in self._blind and await wire.may_see()

    def _blinded(self, wire: Wire, messages: Sequence[BaseMessage]) -> list[BaseMessage]:
        self._blind.add(wire)
        self._notices.cannot_see(wire.endpoint)
        return without_pictures(messages)
