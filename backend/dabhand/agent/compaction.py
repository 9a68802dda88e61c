"""Middleware that puts a summary in place of the start of a conversation that has grown too long.

Only what the model reads is shortened. The catalogue of skills is in the prompt, which is never
touched, and the instructions of the skills in use are carried over word for word.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from dabhand.agent.context import TurnContext
from dabhand.agent.layers import Handler, Middleware, Request
from dabhand.agent.sizes import as_text, tokens_in
from dabhand.agent.summaries import Summaries, Summary
from dabhand.agent.summarising import summarise
from dabhand.models.failures import Overflow

_FULL = 0.8
"""The share of the context at which it starts. The rest is for the reply, and for miscounting."""
_LEAST_ROOM = 0.25
_KEPT, _FOR_SKILLS = 0.25, 0.4
"""The shares of the room for the latest messages, and for skills' instructions."""
_MOST_OVERFLOWS = 3
_PREFACE = files(__package__).joinpath("compacted.md").read_text(encoding="utf-8").strip()


class Compaction(Middleware):
    def __init__(self, summaries: Summaries) -> None:
        self._summaries = summaries

    async def awrap_model_call(self, request: Request, handler: Handler) -> Any:
        turn, messages = request.runtime.context, request.messages
        context = turn.model.context_tokens
        # With no room at all, each step would be summarised to no purpose.
        room = int(max(context * _FULL - turn.fixed_tokens, context * _LEAST_ROOM))
        overflows = 0
        while True:
            shown = _shortened(turn, messages, room)
            if _size(shown) > room and await self._summarise_more(turn, messages, room):
                shown = _shortened(turn, messages, room)
            try:
                return await handler(request.override(messages=shown))
            except Overflow:
                # The model reads less than it was thought to.
                if (overflows := overflows + 1) > _MOST_OVERFLOWS:
                    raise
                room = _size(shown) // 2
                if not await self._summarise_more(turn, messages, room):
                    raise

    async def _summarise_more(
        self, turn: TurnContext, messages: Sequence[AnyMessage], room: int
    ) -> bool:
        """False if nothing is left to summarise."""
        last = _latest_summary(turn, messages)
        start, cut = last.covers if last else 0, _cut(messages, int(room * _KEPT))
        if cut <= max(start, 1):
            return False
        note = f"summary {cut}"
        turn.run.note(note, "Summarising the earlier part of this conversation…", passing=True)
        text = await summarise(turn.model, last.text if last else "", messages[start:cut], room)
        turn.summaries.append(summary := Summary(cut, _digest(messages[:cut]), text))
        await self._summaries.add(turn.run, summary)
        turn.run.note(note, "The earlier part of this conversation was summarised, to make room.")
        return True


def _shortened(turn: TurnContext, messages: list[AnyMessage], room: int) -> list[AnyMessage]:
    if (summary := _latest_summary(turn, messages)) is None:
        return messages
    dropped, kept = messages[: summary.covers], messages[summary.covers :]
    parts = [_PREFACE, f"<summary>\n{summary.text}\n</summary>", *_skills(turn, dropped, room)]
    opening: list[AnyMessage] = [HumanMessage("\n\n".join(parts))]
    if summary.covers >= turn.earlier:
        kept = [messages[turn.earlier - 1], *kept]  # What the user has just asked for.
    if isinstance(kept[0], HumanMessage):
        opening.append(AIMessage("Understood."))  # Some models insist on taking turns.
    return [*opening, *kept]


def _skills(turn: TurnContext, dropped: Sequence[AnyMessage], room: int) -> Iterator[str]:
    """The latest first, for as many as fit. The very latest always does."""
    results = {m.tool_call_id: m.text for m in dropped if isinstance(m, ToolMessage)}
    calls = [call for m in dropped if isinstance(m, AIMessage) for call in m.tool_calls]
    seen: set[str] = set()
    used = 0
    for call in reversed(calls):
        text = results.get(call["id"] or "", "Error:")
        name = str(call["args"].get("name")) if call["name"] == "activate_skill" else call["name"]
        if call["name"] not in turn.instructors or name in seen or text.startswith("Error:"):
            continue
        used += tokens_in(text)
        if seen and used > room * _FOR_SKILLS:
            yield f"The skill {name} was also used. Activate it again before you follow it."
        else:
            yield f"<instructions skill={json.dumps(name)}>\n{text}\n</instructions>"
        seen.add(name)


def _cut(messages: Sequence[AnyMessage], most: int) -> int:
    """Where the messages that are kept begin. A call is never parted from its results."""
    starts = [n for n, message in enumerate(messages) if not isinstance(message, ToolMessage)]
    cut = starts.pop()
    size = _size(messages[cut:])
    while starts and (size := size + _size(messages[starts[-1] : cut])) <= most:
        cut = starts.pop()
    return cut


def _latest_summary(turn: TurnContext, messages: Sequence[AnyMessage]) -> Summary | None:
    for one in sorted(turn.summaries, key=lambda one: one.covers, reverse=True):
        if one.covers < len(messages) and one.digest == _digest(messages[: one.covers]):
            return one
    return None


def _digest(messages: Sequence[AnyMessage]) -> str:
    return hashlib.sha256(json.dumps([as_text(one) for one in messages]).encode()).hexdigest()


def _size(messages: Sequence[AnyMessage]) -> int:
    return sum(tokens_in(as_text(message)) for message in messages)
