from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.replay.diff.schemas import RunDiff
from dabhand.replay.diff.service import Diffs


def routes(diffs: Diffs) -> APIRouter:
    router = APIRouter(prefix="/runs/{id}", tags=["runs"])

    @router.get("/diff/{other}")
    async def compare_runs(caller: SignedIn, id: str, other: str) -> RunDiff:
        """The first step that differs, and which figures changed from this run to the other."""
        return await diffs.between(caller, id, other)

    return router
