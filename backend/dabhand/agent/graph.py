"""The LangGraph agent. A turn carries on from its checkpoint, if it has one."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver

from dabhand.agent.checkpoints import CallsOnly
from dabhand.agent.compaction import Compaction
from dabhand.agent.context import TurnContext
from dabhand.agent.images import ShowingPictures
from dabhand.agent.layers import Layers
from dabhand.agent.limits import Limits
from dabhand.agent.model_calls import ThroughTheWrapper
from dabhand.agent.parts import Parts
from dabhand.agent.picked_skill import PickedSkill
from dabhand.agent.results import Results
from dabhand.agent.tool_calls import ThroughTheGate
from dabhand.agent.traced_answers import TracedAnswers
from dabhand.runs.context import RunContext


class Agent:
    def __init__(self, parts: Parts, checkpoints: BaseCheckpointSaver[str]) -> None:
        self._checkpoints = checkpoints
        round_the_model = Layers(
            PickedSkill(),
            Limits(parts.most_steps, parts.most_tokens),
            TracedAnswers(parts.answer_checks),
            Compaction(parts.summaries),
            ShowingPictures(parts.pictures),
            ThroughTheWrapper(parts.ledger),
        )
        round_tools = ThroughTheGate(parts.gate, Results(parts.ledger, parts.files, parts.blobs))
        self._graph = create_agent(
            # Never asked: the wrapper calls the model of the turn in hand.
            GenericFakeChatModel(messages=iter(())),
            middleware=[round_the_model, round_tools],
            context_schema=TurnContext,
            checkpointer=checkpoints,
        ).with_config(recursion_limit=2 * parts.most_steps + 10)

    async def turn(
        self, turn: TurnContext, history: Sequence[BaseMessage]
    ) -> AsyncIterator[list[BaseMessage]]:
        """After each step, all that the turn has added to the history."""
        config: RunnableConfig = {"configurable": {"thread_id": turn.run.id}}
        has_begun = turn.run.is_resumed and await self._checkpoints.aget_tuple(config)
        start: Any = None if has_begun else {"messages": history}
        async for state in self._graph.astream(
            start, config, context=turn, stream_mode="values", durability="sync"
        ):
            yield state["messages"][turn.earlier :]

    async def forget(self, run: RunContext) -> None:
        await self._checkpoints.adelete_thread(run.id)


@asynccontextmanager
async def open_agent(parts: Parts) -> AsyncIterator[Agent]:
    async with CallsOnly.from_conn_string(str(parts.checkpoints)) as checkpoints:
        await checkpoints.setup()
        await checkpoints.conn.execute("PRAGMA synchronous=NORMAL")
        yield Agent(parts, checkpoints)
