"""Middleware that sends each of the agent's model calls through the wrapper, and streams it."""

from collections.abc import Sequence

from ag_ui.core import TextMessageContentEvent, TextMessageEndEvent, TextMessageStartEvent
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage

from dabhand.agent.context import TurnContext
from dabhand.agent.layers import Handler, Middleware, Request
from dabhand.agent.tool_views import specs_of
from dabhand.errors import DabhandError
from dabhand.figures.handing.answers import Filler
from dabhand.figures.ledger.figure import Figure
from dabhand.figures.ledger.service import Ledger
from dabhand.storage.rows import new_id


class ThroughTheWrapper(Middleware):
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def awrap_model_call(self, request: Request, handler: Handler) -> AIMessage:
        turn, so_far = request.runtime.context, request.state["messages"]
        passage = _Passage(turn, passage_of(request), self._ledger)
        messages = [SystemMessage(turn.prompt), *request.messages]
        offered = await turn.reach.offered(turn.reach.activated(so_far[turn.earlier :]))
        specs, _ = specs_of(offered)
        reply = await turn.model.ask(messages, specs, passage)
        passage.end()
        if not (reply.text.strip() or reply.tool_calls):
            raise DabhandError(f"{turn.model.endpoint.name} gave an empty answer. Try again.")
        _tell_calls_apart(reply, so_far)
        return reply


def passage_of(request: Request) -> str:
    """Its position names a passage, so one that is written again replaces the first try."""
    return f"{request.runtime.context.run.id}.{len(request.state['messages'])}"


def _tell_calls_apart(reply: AIMessage, earlier: Sequence[BaseMessage]) -> None:
    """Some servers give every call the same id."""
    taken = {message.tool_call_id for message in earlier if isinstance(message, ToolMessage)}
    for call in reply.tool_calls:
        call["id"] = id = call["id"] if call["id"] and call["id"] not in taken else new_id()
        taken.add(id)


class _Passage:
    """The text of one reply, on its way to the user with its figures filled in."""

    def __init__(self, turn: TurnContext, id: str, ledger: Ledger) -> None:
        self._run = turn.run
        self._emit = turn.run.emit
        self._heard = turn.saying
        self._id = id
        self._ledger: Ledger | None = ledger
        self._figures: dict[str, Figure] = {}
        self._filler: Filler | None = None

    def start_over(self) -> None:
        self._heard.clear()
        if self._filler:
            self._begin()

    async def hear(self, text: str) -> None:
        self._heard.append(text)
        if self._ledger and "{" in text:  # Most replies name no figure, and need not wait for them.
            self._figures.update(await self._ledger.all(self._run))
            self._ledger = None
        self._show((self._filler or self._begin()).feed(text))
        if len(self._heard) == 1:  # The first words go out before any more are worked on.
            await self._run.flush()

    def end(self) -> None:
        self._heard.clear()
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
