"""The yardstick: `create_agent` with a SQLite checkpointer, called in process."""

import asyncio
import tempfile
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import Any

from langchain.agents import create_agent
from langchain_core.messages import AIMessageChunk, HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from pydantic import SecretStr

from dabhand.models.providers import ignore_foreign_settings

FirstToken = Callable[[str], float]
"""Asks a new conversation, waits for its end, and gives the milliseconds to its first token."""


async def _no_files() -> str:
    return "There are no files here."


@contextmanager
def bare_agent(model_url: str, entries: Iterable[dict[str, Any]]) -> Iterator[FirstToken]:
    """Its tools are declared as `GET /api/tools` gives them, and do no work."""
    ignore_foreign_settings()
    tools = [
        StructuredTool(
            name=one["name"],
            description=one["description"],
            args_schema=one["arguments"],
            coroutine=_no_files,
        )
        for one in entries
    ]
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        opened = AsyncExitStack()
        saver = AsyncSqliteSaver.from_conn_string(f"{folder}/checkpoints.db")
        agent = create_agent(
            ChatOpenAI(model="instant", base_url=model_url, api_key=SecretStr("none")),
            tools,
            checkpointer=runner.run(opened.enter_async_context(saver)),
        )

        async def ask(text: str) -> float:
            config: RunnableConfig = {"configurable": {"thread_id": uuid.uuid4().hex}}
            start, first = time.perf_counter(), None
            stream = agent.astream(
                {"messages": [HumanMessage(text)]}, config, stream_mode="messages"
            )
            async for message, _ in stream:
                if first is None and isinstance(message, AIMessageChunk) and message.text:
                    first = time.perf_counter()
            assert first
            return 1000 * (first - start)

        try:
            yield lambda text: runner.run(ask(text))
        finally:
            runner.run(opened.aclose())
