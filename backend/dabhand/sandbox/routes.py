from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.sandbox.denials import Denials, RecordedDenial


def routes(denials: Denials) -> APIRouter:
    router = APIRouter(tags=["sandbox"])

    @router.get("/denials")
    async def list_denials(caller: SignedIn) -> list[RecordedDenial]:
        """The latest first."""
        return await denials.latest(caller)

    return router
