from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from dabhand.accounts.caller import Caller
from dabhand.accounts.guard import SignedIn
from dabhand.conversations.turns import Edited, Regenerated, Said
from dabhand.errors import BadInput
from dabhand.runs.routes import Started
from dabhand.runs.service import Runs
from dabhand.text import Body


class Asking(Body):
    time_zone: str | None = None
    """The user's, such as Europe/Paris. The server's, if left out."""


class Wording(Asking):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200_000)]


class NewMessage(Wording):
    parent: str | None = None
    """The reply that it follows. The latest, if left out."""


def routes(runs: Runs) -> APIRouter:
    router = APIRouter(tags=["chat"])

    async def answer(caller: Caller, id: str, turn: Said | Edited, zone: str | None) -> Started:
        run = await runs.start(caller, id, "chat", {"text": turn.text}, turn=turn, time_zone=zone)
        return Started(run=run)

    @router.post("/conversations/{id}/messages")
    async def send_message(caller: SignedIn, id: str, body: NewMessage) -> Started:
        """It takes with it any files that were uploaded since the last one."""
        return await answer(caller, id, Said(body.text, body.parent), body.time_zone)

    @router.post("/conversations/{id}/messages/{message}/edit")
    async def edit_message(caller: SignedIn, id: str, message: str, body: Wording) -> Started:
        """Send it again in other words, on a new branch."""
        return await answer(caller, id, Edited(message, body.text), body.time_zone)

    @router.post("/runs/{id}/regenerate")
    async def regenerate_reply(caller: SignedIn, id: str, body: Asking) -> Started:
        """Make its request again, on a new branch."""
        old = await runs.get(caller, id)
        if old.kind == "tool":
            raise BadInput("That run was one call of a tool, and not a reply. Call it again.")
        turn = Regenerated(old.id)
        run = await runs.start(
            caller, old.conversation, old.kind, old.request, turn=turn, time_zone=body.time_zone
        )
        return Started(run=run)

    return router
