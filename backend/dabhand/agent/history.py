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

from dabhand.conversations.tree import Message
from dabhand.documents.pictures import is_picture
from dabhand.documents.tree import draw_tree
from dabhand.models.replies import SEALED

PICTURES = "pictures"
"""Where a person's message names the pictures that came with it."""

_CUT_OFF = "This call was stopped before it ended."
_FEW_ATTACHMENTS = 10


def history(branch: Sequence[Message]) -> list[BaseMessage]:
    return [part for message in branch for part in _parts(message)]


def transcript(messages: Sequence[BaseMessage]) -> list[dict[str, Any]]:
    """A turn in a form that outlasts any one provider. No tool call is left without a result."""
    answered = {message.tool_call_id for message in messages if isinstance(message, ToolMessage)}
    whole: list[BaseMessage] = []
    for message in messages:
        whole.append(message)
        if isinstance(message, AIMessage):
            dangling = [call["id"] for call in message.tool_calls if call["id"] not in answered]
            whole += [ToolMessage(_CUT_OFF, tool_call_id=id) for id in dangling]
    return [_kept(message) for message in whole]


def _kept(message: BaseMessage) -> dict[str, Any]:
    sealed = message.additional_kwargs.get(SEALED)
    return convert_to_openai_messages(message) | ({SEALED: sealed} if sealed else {})


def _parts(message: Message) -> Iterator[BaseMessage]:
    if message.role == "user":
        pictures = {PICTURES: list(filter(is_picture, message.attachments))}
        yield HumanMessage(
            message.text + _attached(message.attachments), additional_kwargs=pictures
        )
    elif message.transcript:
        yield from convert_to_messages(message.transcript)
    elif message.text:
        yield AIMessage(message.text)


def _attached(paths: Sequence[str]) -> str:
    if not paths:
        return ""
    return f"\n\n<attached>\n{draw_tree(paths, most=_FEW_ATTACHMENTS)}\n</attached>"
