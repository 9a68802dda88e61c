"""Middleware that puts pictures in a request. The history holds only their names."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from pydantic import ValidationError

from dabhand.agent.history import PICTURES
from dabhand.agent.layers import Handler, Middleware, Request
from dabhand.conversations.files import File
from dabhand.documents.pictures import Pictures, Viewed, ViewPicture, version_of
from dabhand.errors import DabhandError
from dabhand.runs.context import RunContext

_MOST = 8
"""Each costs as much as several pages of text, in every call."""


@dataclass(frozen=True)
class _Mention:
    after: int
    """The position of the message that it goes with."""
    path: str
    page: int = 1
    version: str | None = None


class ShowingPictures(Middleware):
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures

    async def awrap_model_call(self, request: Request, handler: Handler) -> Any:
        if mentions := list(_mentions(request.messages)):
            messages = await self._illustrated(
                request.runtime.context.run, request.messages, mentions
            )
            request = request.override(messages=messages)
        return await handler(request)

    async def _illustrated(
        self, run: RunContext, messages: Sequence[AnyMessage], mentions: Sequence[_Mention]
    ) -> list[AnyMessage]:
        files = await self._pictures.files(run)
        # An upload replaces one of the same name, so only a name's last mention can be shown.
        last = {(one.path, one.page): one for one in mentions}
        shown = sorted(last.values(), key=lambda one: -one.after)[:_MOST]
        blocks: dict[int, list[Any]] = {}
        for one in mentions:
            added = blocks.setdefault(one.after, [])
            if one in shown:
                added += await self._blocks(run, one, files)
            elif _NOT_SHOWN not in added:
                added.append(_NOT_SHOWN)
        illustrated: list[AnyMessage] = []
        for position, message in enumerate(messages):
            if position not in blocks:
                illustrated.append(message)
            elif isinstance(message, HumanMessage):
                illustrated.append(HumanMessage([_text(message.text), *blocks[position]]))
            else:  # Chat Completions takes no picture in a tool's result.
                illustrated += [message, HumanMessage([_FROM_THE_TOOL, *blocks[position]])]
        return illustrated

    async def _blocks(
        self, run: RunContext, mention: _Mention, files: Mapping[str, File]
    ) -> list[Any]:
        file = files.get(mention.path)
        if file is None or mention.version not in (None, version_of(file)):
            return [_text(f"['{mention.path}' has since been changed or removed.]")]
        try:
            scaled = await self._pictures.scaled(run, file, mention.page)
        except DabhandError as error:
            return [_text(f"[A picture cannot be shown. Tell the user why: {error}]")]
        page = f", page {mention.page}" if mention.page > 1 else ""
        data = self._pictures.encoded(scaled)
        picture = {"type": "image", "base64": data, "mime_type": scaled.media_type}
        return [_text(f"['{mention.path}'{page}:]"), picture]


def _text(text: str) -> dict[str, str]:
    return {"type": "text", "text": text}


_NOT_SHOWN = _text(f"[Pictures are left out here. `{ViewPicture.name}` shows any of them.]")
_FROM_THE_TOOL = _text(f"[From `{ViewPicture.name}`, and not from the user.]")


def _mentions(messages: Sequence[AnyMessage]) -> Iterator[_Mention]:
    viewings: set[str | None] = set()
    last_result = 0
    for position, message in enumerate(messages):
        if isinstance(message, HumanMessage):
            paths = message.additional_kwargs.get(PICTURES, ())
            yield from (_Mention(position, path) for path in paths)
        elif isinstance(message, AIMessage):
            viewings = {c["id"] for c in message.tool_calls if c["name"] == ViewPicture.name}
            last_result = position + len(message.tool_calls)
        elif isinstance(message, ToolMessage) and message.tool_call_id in viewings:
            with suppress(ValidationError):  # The call failed.
                viewed = Viewed.model_validate_json(message.text)
                yield _Mention(last_result, viewed.picture, viewed.page, viewed.version)
