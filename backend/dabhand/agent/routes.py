from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.turns import Said
from dabhand.runs.routes import Started
from dabhand.runs.service import Runs
from dabhand.text import Body


class NewMessage(Body):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200_000)]
    time_zone: str | None = None
    """The user's, such as Europe/Paris. The server's, if left out."""
    parent: str | None = None
    """The reply that it follows. The latest, if left out."""


def routes(runs: Runs) -> APIRouter:
    router = APIRouter(tags=["chat"])

    @router.post("/conversations/{id}/messages")
    async def send_message(caller: SignedIn, id: str, body: NewMessage) -> Started:
        """It takes with it any files that were uploaded since the last one."""
        run = await runs.start(
            caller,
            id,
            "chat",
            {"text": body.text},
            turn=Said(body.text, body.parent),
            time_zone=body.time_zone,
        )
        return Started(run=run)

    return router
