"""Middleware that sends each of the agent's model calls through the wrapper, and streams it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ag_ui.core import TextMessageContentEvent, TextMessageEndEvent, TextMessageStartEvent
from langchain.agents.middleware import AgentMiddleware, ModelRequest
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
from langchain_core.messages.tool import tool_call

from dabhand.agent.tool_calls import UNREADABLE
from dabhand.errors import DabhandError
from dabhand.figures.answers import Filler
from dabhand.figures.figure import Figure
from dabhand.figures.ledger import Ledger
from dabhand.models.model import Model, ToolSpec
from dabhand.runs.context import RunContext
from dabhand.storage.rows import new_id

_OUT_OF_ROOM = ("length", "max_tokens")


class ThroughTheWrapper(AgentMiddleware):
    def __init__(
        self, run: RunContext, model: Model, prompt: str, specs: Sequence[ToolSpec], ledger: Ledger
    ) -> None:
        self._run = run
        self._model = model
        self._prompt = prompt
        self._specs = specs
        self._ledger = ledger

    async def awrap_model_call(self, request: ModelRequest, handler: Any) -> AIMessage:
        messages = request.messages
        # Its position names the passage, so one that is written again replaces the first try.
        passage = _Passage(
            self._run, f"{self._run.id}.{len(messages)}", await self._ledger.all(self._run)
        )
        reply = await self._model.ask(
            [SystemMessage(self._prompt), *messages], self._specs, passage
        )
        passage.end()
        if not (reply.text.strip() or reply.tool_calls or reply.invalid_tool_calls):
            raise DabhandError(f"{self._model.endpoint.name} gave an empty answer. Try again.")
        return _with_sound_calls(reply, messages)


def _with_sound_calls(reply: AIMessage, earlier: Sequence[BaseMessage]) -> AIMessage:
    """Some servers repeat a call's id or omit it, and some models garble its arguments."""
    garbled = [
        tool_call(name=call["name"] or "unnamed", args={UNREADABLE: True}, id=call["id"])
        for call in reply.invalid_tool_calls
    ]
    calls = [*reply.tool_calls, *garbled]
    ended_by = reply.response_metadata
    if calls and (ended_by.get("finish_reason") or ended_by.get("stop_reason")) in _OUT_OF_ROOM:
        calls[-1]["args"] = {UNREADABLE: True}
    taken = {message.tool_call_id for message in earlier if isinstance(message, ToolMessage)}
    for call in calls:
        call["id"] = id = call["id"] if call["id"] and call["id"] not in taken else new_id()
        taken.add(id)
    return reply.model_copy(update={"tool_calls": calls, "invalid_tool_calls": []})


class _Passage:
    """The text of one reply, on its way to the user with its figures filled in."""

    def __init__(self, run: RunContext, id: str, figures: Mapping[str, Figure]) -> None:
        self._emit = run.emit
        self._id = id
        self._figures = figures
        self._filler: Filler | None = None

    def start_over(self) -> None:
        if self._filler:
            self._begin()

    def hear(self, text: str) -> None:
        self._show((self._filler or self._begin()).feed(text))

    def end(self) -> None:
        if self._filler:
            self._show(self._filler.held)
            self._emit(TextMessageEndEvent(message_id=self._id))

    def _begin(self) -> Filler:
        self._emit(TextMessageStartEvent(message_id=self._id, role="assistant"))
        self._filler = Filler(self._figures)
        return self._filler

    def _show(self, text: str) -> None:
        if text:
            self._emit(TextMessageContentEvent(message_id=self._id, delta=text))
