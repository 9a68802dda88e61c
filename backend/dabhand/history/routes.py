from typing import Annotated

from fastapi import APIRouter, Query

from dabhand.accounts.guard import SignedIn
from dabhand.history.schemas import ListedRun, RunSearch
from dabhand.history.service import History


def routes(history: History) -> APIRouter:
    router = APIRouter(prefix="/history", tags=["runs"])

    @router.get("")
    async def list_runs(caller: SignedIn, search: Annotated[RunSearch, Query()]) -> list[ListedRun]:
        """Runs, ended or not, latest first. Skills' tests are left out."""
        return await history.find(caller, search)

    @router.get("/{id}")
    async def get_listed_run(caller: SignedIn, id: str) -> ListedRun:
        return await history.get(caller, id)

    return router
