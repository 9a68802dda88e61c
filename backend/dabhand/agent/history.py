"""Between the message tree and the list of messages that a model reads."""

from collections.abc import Iterator, Sequence
from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    ToolMessage,
    convert_to_messages,
    convert_to_openai_messages,
)

from dabhand.conversations.service import Message
from dabhand.documents.tree import draw_tree

_CUT_OFF = "This call was stopped before it ended."
_FEW_ATTACHMENTS = 10


def history(branch: Sequence[Message]) -> list[BaseMessage]:
    return [part for message in branch for part in _parts(message)]


def transcript(messages: Sequence[BaseMessage]) -> list[dict[str, Any]]:
    """A turn in a form that outlasts any one provider. No tool call is left without a result."""
    answered = {message.tool_call_id for message in messages if isinstance(message, ToolMessage)}
    whole: list[BaseMessage] = []
    for message in messages:
        if isinstance(message, AIMessage):
            whole.append(AIMessage(message.text, tool_calls=message.tool_calls))
            dangling = [call["id"] for call in message.tool_calls if call["id"] not in answered]
            whole += [ToolMessage(_CUT_OFF, tool_call_id=id) for id in dangling]
        else:
            whole.append(message)
    return convert_to_openai_messages(whole)


def _parts(message: Message) -> Iterator[BaseMessage]:
    if message.role == "user":
        yield HumanMessage(message.text + _attached(message.attachments))
    elif message.transcript:
        yield from convert_to_messages(message.transcript)
    elif message.text:
        yield AIMessage(message.text)


def _attached(paths: Sequence[str]) -> str:
    if not paths:
        return ""
    return f"\n\n<attached>\n{draw_tree(paths, most=_FEW_ATTACHMENTS)}\n</attached>"
