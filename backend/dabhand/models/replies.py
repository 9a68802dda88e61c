"""Between a provider's own messages and those that any provider can be sent."""

import re
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.tool import ToolCall, tool_call

from dabhand.models.endpoint import Endpoint
from dabhand.models.faults import Kind, Unusable
from dabhand.models.wires.wire import Wire
from dabhand.models.written_calls import Written, arguments_in
from dabhand.storage.rows import new_id
from dabhand.text import well_formed

UNREADABLE = "unreadable_arguments"
"""The one argument of a call whose own were cut short or garbled."""
SEALED, CUT_SHORT = "sealed", "cut_short"

_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")
_OUT_OF_ROOM = ("length", "max_tokens")
_NO_ANSWER: dict[str, Kind] = {
    "model_context_window_exceeded": "overflow",
    **dict.fromkeys(("malformed_function_call", "unexpected_tool_call"), "bad_call"),
    **dict.fromkeys(("content_filter", "refusal", "safety", "recitation", "spii"), "declined"),
    **dict.fromkeys(("prohibited_content", "blocklist"), "declined"),
}
_UNSEEN = "[You cannot see pictures, so this one was left out. Tell the user, and do not guess.]"


def plain_reply(
    wire: Wire, whole: AIMessageChunk, text: str, written: Sequence[Written]
) -> AIMessage:
    ended = whole.response_metadata
    reason = str(ended.get("finish_reason") or ended.get("stop_reason")).lower()
    if reason in _NO_ANSWER:
        raise Unusable(_NO_ANSWER[reason])
    # LangChain's own reading would close the brackets of arguments that were cut short.
    calls = [
        _call(Written(asked["name"] or "", arguments_in(asked["args"] or "")), asked["id"])
        for asked in whole.tool_call_chunks
    ] or [_call(one, None) for one in written]
    if calls and reason in _OUT_OF_ROOM:
        calls[-1]["args"] = {UNREADABLE: True}
    seal = wire.seal_of(whole)
    sealed = {SEALED: {"by": _author(wire.endpoint), "seal": well_formed(seal)}} if seal else {}
    return AIMessage(
        well_formed(text),
        tool_calls=calls,
        additional_kwargs=sealed,
        usage_metadata=whole.usage_metadata,
        response_metadata={CUT_SHORT: reason in _OUT_OF_ROOM},
    )


def _call(written: Written, id: str | None) -> ToolCall:
    """With a name and an id that every provider takes, since it stays in the history."""
    name = _NOT_IN_A_NAME.sub("_", written.name)[:64] or "unnamed"
    arguments = {UNREADABLE: True} if written.arguments is None else written.arguments
    id = id if id and _ID.fullmatch(id) else new_id()
    return tool_call(name=name, args=well_formed(arguments), id=id)


def _author(endpoint: Endpoint) -> str:
    return f"{endpoint.provider}:{endpoint.name}"


def addressed_to(wire: Wire, messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    """Each earlier reply gets its seal back if it is this model's own."""
    author = _author(wire.endpoint)

    def restored(message: AIMessage) -> AIMessage:
        sealed = message.additional_kwargs.get(SEALED)
        return wire.with_seal(
            message, sealed["seal"] if sealed and sealed["by"] == author else None
        )

    return [restored(one) if isinstance(one, AIMessage) else one for one in messages]


def without_seals(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    return [
        AIMessage(one.text, tool_calls=one.tool_calls) if isinstance(one, AIMessage) else one
        for one in messages
    ]


def has_pictures(message: BaseMessage) -> bool:
    return isinstance(message.content, list) and any(map(_is_picture, message.content))


def without_pictures(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    def blinded(message: BaseMessage) -> BaseMessage:
        blocks: list[Any] = list(message.content)
        parts = (_UNSEEN if _is_picture(block) else block["text"] for block in blocks)
        return message.model_copy(update={"content": "\n".join(parts)})

    return [blinded(one) if has_pictures(one) else one for one in messages]


def _is_picture(block: Any) -> bool:
    return isinstance(block, dict) and block.get("type") == "image"
