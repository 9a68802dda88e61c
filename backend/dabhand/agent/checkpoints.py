"""LangGraph's checkpoints, less those that a restart has no need of."""

from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver


class CallsOnly(AsyncSqliteSaver):
    """Only the calls that a model has asked for are kept nowhere else.

    A turn's opening and its answer are in the message tree, and results in the gate's records.
    """

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        match checkpoint["channel_values"].get("messages", [])[-1:]:
            case [AIMessage(tool_calls=[_, *_])]:
                return await super().aput(config, checkpoint, metadata, new_versions)
        return {"configurable": {**config["configurable"], "checkpoint_id": checkpoint["id"]}}

    async def aput_writes(self, *_writes: Any, **_more: Any) -> None:
        pass
