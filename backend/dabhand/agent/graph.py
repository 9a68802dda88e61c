"""One turn of the LangGraph agent, which carries on from its checkpoint if it has one."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from langchain.agents import create_agent
from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.errors import GraphRecursionError

from dabhand.agent.model_calls import ThroughTheWrapper
from dabhand.agent.tool_calls import ThroughTheGate
from dabhand.agent.tool_views import specs_of
from dabhand.errors import DabhandError
from dabhand.figures.ledger import Ledger
from dabhand.models.model import Model
from dabhand.runs.context import RunContext
from dabhand.tools.gate import Gate

_MOST_STEPS = 50


class Agent:
    def __init__(self, checkpoints: AsyncSqliteSaver, gate: Gate, ledger: Ledger) -> None:
        self._checkpoints = checkpoints
        self._gate = gate
        self._ledger = ledger

    async def turn(
        self, run: RunContext, model: Model, prompt: str, history: Sequence[BaseMessage]
    ) -> AsyncIterator[list[BaseMessage]]:
        """After each step, all that the turn has added to the history."""
        specs = specs_of((await self._gate.offered(run.caller)).values())
        graph = create_agent(
            model.client,
            middleware=[
                ThroughTheWrapper(run, model, prompt, specs, self._ledger),
                ThroughTheGate(run, self._gate, self._ledger),
            ],
            checkpointer=self._checkpoints,
        )
        config: RunnableConfig = {
            "configurable": {"thread_id": run.id},
            "recursion_limit": 2 * _MOST_STEPS,
        }
        start: Any = None if await self._checkpoints.aget_tuple(config) else {"messages": history}
        try:
            async for state in graph.astream(
                start, config, stream_mode="values", durability="sync"
            ):
                yield state["messages"][len(history) :]
        except GraphRecursionError:
            raise DabhandError(
                f"I stopped after {_MOST_STEPS} steps without finishing. "
                "Ask me to go on, or ask for a smaller part."
            ) from None

    async def forget(self, run: RunContext) -> None:
        await self._checkpoints.adelete_thread(run.id)


@asynccontextmanager
async def open_agent(file: Path, gate: Gate, ledger: Ledger) -> AsyncIterator[Agent]:
    async with AsyncSqliteSaver.from_conn_string(str(file)) as checkpoints:
        await checkpoints.setup()
        await checkpoints.conn.execute("PRAGMA synchronous=NORMAL")
        yield Agent(checkpoints, gate, ledger)
