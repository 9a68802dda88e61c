from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.service import Conversations
from dabhand.figures.ledger.trails import Trail, Trails
from dabhand.runs.service import Runs


def routes(trails: Trails, conversations: Conversations, runs: Runs) -> APIRouter:
    router = APIRouter(tags=["figures"])

    @router.get("/conversations/{id}/figures/{figure}")
    async def get_trail(caller: SignedIn, id: str, figure: str) -> Trail:
        """Where a figure came from, one step back."""
        await conversations.get(caller, id)
        return await trails.of(runs.in_passing(caller, id), figure)

    return router
