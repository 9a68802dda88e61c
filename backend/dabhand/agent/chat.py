"""Answering a message: with the agent, or with a skill's form where there is no model."""

import asyncio
import importlib
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING, Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from dabhand.agent.context import TurnContext
from dabhand.agent.history import history, transcript
from dabhand.agent.offers import Offer, Offers
from dabhand.agent.parts import Parts
from dabhand.agent.prompt import system_prompt
from dabhand.agent.reach import Reach
from dabhand.agent.sizes import tokens_in
from dabhand.agent.skill_uses import uses_in
from dabhand.agent.tool_views import sorted_out, specs_of
from dabhand.agent.without_model import WithoutModel
from dabhand.conversations.mentions import picked_skill
from dabhand.conversations.service import Conversations
from dabhand.figures.handing.answers import fill
from dabhand.models.model import Model
from dabhand.models.service import Models
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.skills.foreign.variables import takes_arguments
from dabhand.skills.found import Found
from dabhand.skills.service import Skills
from dabhand.skills.tools import Activated
from dabhand.workflows.running.finished import RUN_WORKFLOW

if TYPE_CHECKING:
    from dabhand.agent.graph import Agent


class Chat:
    def __init__(
        self,
        conversations: Conversations,
        models: Models,
        skills: Skills,
        offers: Offers,
        without_model: WithoutModel,
        parts: Parts,
    ) -> None:
        self._conversations = conversations
        self._models = models
        self._skills = skills
        self._offers = offers
        self._without_model = without_model
        self._parts = parts
        self._opening = asyncio.Lock()
        self._opened = AsyncExitStack()
        self._agent: Agent | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._opened:
            yield

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        if model := await self._models.for_run(run):
            answer = await self._with_model(run, model, request["text"])
            return Ending(answer=fill(answer, await self._parts.ledger.all(run)))
        return await self._without_model.answer(run, request["text"])

    async def _open_agent(self) -> "Agent":
        """LangGraph takes seconds to import, which a run with no model need not pay."""
        async with self._opening:
            if self._agent is None:
                graph = await asyncio.to_thread(importlib.import_module, "dabhand.agent.graph")
                self._agent = await self._opened.enter_async_context(graph.open_agent(self._parts))
        assert self._agent
        return self._agent

    async def _with_model(self, run: RunContext, model: Model, text: str) -> str:
        *earlier, reply = await self._conversations.branch(run.caller, run.conversation, run.id)
        agent = await self._open_agent()
        match reply.transcript[-1:]:
            case [{"role": "assistant", "content": str(answer)}]:
                await agent.forget(run)
                return answer  # The turn was over when the server stopped.
        messages = history(earlier)
        said = [*(message.text for message in earlier[:-1] if message.role == "user"), text]
        catalogue = await self._skills.catalogue(run.caller, run.conversation)
        offer = await self._offers.make(run, catalogue, said, model.context_tokens)
        turn = await self._context(run, model, offer, said, len(messages))
        added: list[BaseMessage] = []
        try:
            async for so_far in agent.turn(turn, messages):
                added = so_far
        finally:
            if not run.will_resume():
                kept = transcript([*added, *_loose_ends(turn, added)])
                await self._conversations.keep_transcript(run.caller, run.id, kept)
                await agent.forget(run)
                await self._offers.record(run, offer, text, uses_in(turn, offer, added))
        return added[-1].text

    async def _context(
        self, run: RunContext, model: Model, offer: Offer, said: Sequence[str], earlier: int
    ) -> TurnContext:
        """`said` is all the user's messages on this branch."""
        found, roster = offer.catalogue.skills, offer.roster
        briefing = await self._parts.briefing(run.caller)
        prompt = await system_prompt(run, self._skills, offer, briefing, model.context_tokens)
        tools = await self._parts.gate.offered(run.caller, conversation=run.conversation)
        picked = {asked["name"] for text in said if (asked := _picked(text, found))}
        withheld = roster.withheld - picked
        listed, unlisted = sorted_out(tools.values(), offer, withheld)
        if roster.automated:
            tools[RUN_WORKFLOW] = await self._parts.gate.find(run.caller, RUN_WORKFLOW)
            unlisted = dict.fromkeys(roster.automated, tools[RUN_WORKFLOW]) | unlisted
        listed += [unlisted.pop(name) for name in sorted(picked) if name in unlisted]
        _, size = specs_of(listed)
        is_first = earlier == 1 and not run.is_resumed
        return TurnContext(
            run=run,
            model=model,
            prompt=prompt,
            fixed_tokens=tokens_in(prompt) + size,
            earlier=earlier,
            picked=_picked(said[-1], found),
            reach=Reach(run, self._skills, tools, listed, unlisted, withheld, roster.narrowing),
            instructors={name for name, tool in tools.items() if tool.result is Activated},
            summaries=[] if is_first else await self._parts.summaries.all(run),
        )


def _picked(text: str, found: Mapping[str, Found]) -> dict[str, str] | None:
    """The arguments for `activate_skill`, if the text asks for a skill that a person may pick."""
    name = picked_skill(text, found)
    if not (name and (skill := found[name].skill).user_may_pick):
        return None
    rest = text.removeprefix(f"/{name}").strip()
    wants_it = skill.argument_hint or any(map(takes_arguments, (skill.body, *skill.steps)))
    return {"name": name, "arguments": rest} if rest and wants_it else {"name": name}


def _loose_ends(turn: TurnContext, added: list[BaseMessage]) -> Iterator[BaseMessage]:
    """What the user saw of a step that was cut off, which the model should know of too."""
    seen = {message.tool_call_id for message in added if isinstance(message, ToolMessage)}
    yield from (result for result in turn.results if result.tool_call_id not in seen)
    if said := "".join(turn.saying).strip():
        yield AIMessage(f"{said}\n\n[This reply was cut off here.]")
