"""Answering a message: with the agent, or with a skill's form where there is no model."""

import asyncio
import importlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.messages import BaseMessage

from dabhand.agent.history import history, transcript
from dabhand.agent.prompt import system_prompt
from dabhand.conversations.service import Conversations
from dabhand.figures.answers import fill
from dabhand.figures.ledger import Ledger
from dabhand.models.model import Model
from dabhand.models.service import Models
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.skills.service import Skills
from dabhand.tools.gate import Gate
from dabhand.wording import listed
from dabhand.workflows.service import Workflows

if TYPE_CHECKING:
    from dabhand.agent.graph import Agent

_NO_MODEL = (
    "Connect a model, and I can answer that. Until then I can run the skills that have a form"
)


class Chat:
    def __init__(
        self,
        conversations: Conversations,
        models: Models,
        skills: Skills,
        workflows: Workflows,
        gate: Gate,
        ledger: Ledger,
        checkpoints: Path,
    ) -> None:
        self._conversations = conversations
        self._models = models
        self._skills = skills
        self._workflows = workflows
        self._gate = gate
        self._ledger = ledger
        self._checkpoints = checkpoints
        self._opening = asyncio.Lock()
        self._opened = AsyncExitStack()
        self._agent: Agent | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._opened:
            yield

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        if model := await self._models.for_run(run):
            answer = await self._with_model(run, model)
            return Ending(answer=fill(answer, await self._ledger.all(run)))
        return await self._without_model(run, request["text"])

    async def _open_agent(self) -> "Agent":
        """LangGraph takes seconds to import, which a run with no model need not pay."""
        async with self._opening:
            if self._agent is None:
                graph = await asyncio.to_thread(importlib.import_module, "dabhand.agent.graph")
                opening = graph.open_agent(self._checkpoints, self._gate, self._ledger)
                self._agent = await self._opened.enter_async_context(opening)
        assert self._agent
        return self._agent

    async def _with_model(self, run: RunContext, model: Model) -> str:
        *earlier, reply = await self._conversations.branch(run.caller, run.conversation, run.id)
        match reply.transcript[-1:]:
            case [{"role": "assistant", "content": str(answer)}]:
                return answer  # The turn was over when the server stopped.
        agent = await self._open_agent()
        found = (await self._skills.catalogue(run.caller)).skills
        prompt = system_prompt(run, [found[name].skill for name in sorted(found)])
        added: list[BaseMessage] = []
        try:
            async for so_far in agent.turn(run, model, prompt, history(earlier)):
                added = so_far
        finally:
            await self._conversations.keep_transcript(run.caller, run.id, transcript(added))
            if not run.will_resume():
                await agent.forget(run)
        return added[-1].text

    async def _without_model(self, run: RunContext, text: str) -> Ending:
        if form := await self._workflows.form_matching(run.caller, text, run.today):
            answer = f"I can do that with the skill “{form.title}”. Check the details, then run it."
            run.say(answer)
            run.show("form", run.id, form.model_dump(mode="json"))
            return Ending(answer=answer, outputs={"form": form.model_dump(mode="json")})
        found = (await self._skills.catalogue(run.caller)).skills.values()
        titles = [f"“{one.skill.title}”" for one in found if one.has_workflow]
        answer = f"{_NO_MODEL}: {listed(titles)}."
        run.say(answer)
        run.show("connect_model", run.id, {})
        return Ending(answer=answer, outputs={"needs_model": True})
