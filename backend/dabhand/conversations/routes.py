from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import StringConstraints

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import saved_as
from dabhand.conversations.export import Format
from dabhand.conversations.service import Conversation, Conversations, Listed
from dabhand.conversations.tree import Message
from dabhand.text import Body

_MEDIA_TYPES = {"markdown": "text/markdown", "json": "application/json"}


class NewTitle(Body):
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


def routes(conversations: Conversations) -> APIRouter:
    router = APIRouter(prefix="/conversations", tags=["conversations"])

    @router.post("")
    async def create_conversation(caller: SignedIn) -> Conversation:
        return await conversations.create(caller)

    @router.get("")
    async def list_conversations(
        caller: SignedIn,
        q: Annotated[str, Query(max_length=200)] = "",
        limit: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
        offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    ) -> list[Listed]:
        """Latest first. With `q`, those that have each of its words in a title or a message."""
        return await conversations.recent(caller, q, limit, offset)

    @router.get("/{id}")
    async def get_conversation(caller: SignedIn, id: str) -> Conversation:
        return await conversations.get(caller, id)

    @router.patch("/{id}")
    async def rename_conversation(caller: SignedIn, id: str, body: NewTitle) -> Conversation:
        return await conversations.rename(caller, id, body.title)

    @router.delete("/{id}", status_code=204)
    async def delete_conversation(caller: SignedIn, id: str) -> None:
        """It stops any run that is still going."""
        await conversations.delete(caller, id)

    @router.get("/{id}/export")
    async def export_conversation(
        caller: SignedIn, id: str, format: Format = "markdown"
    ) -> Response:
        file = await conversations.export(caller, id, format)
        return Response(file.text, headers=saved_as(file.name), media_type=_MEDIA_TYPES[format])

    @router.get("/{id}/messages")
    async def list_messages(caller: SignedIn, id: str) -> list[Message]:
        return await conversations.branch(caller, id)

    @router.post("/{id}/messages/{message}/show")
    async def show_message(caller: SignedIn, id: str, message: str) -> list[Message]:
        """Move to a branch that has it."""
        return await conversations.show(caller, id, message)

    return router
