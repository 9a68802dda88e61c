from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.tools.log import Log, LogEntry


def routes(log: Log) -> APIRouter:
    router = APIRouter(tags=["runs"])

    @router.get("/runs/{id}/log")
    async def read_log(
        caller: SignedIn, id: str, call: str | None = None, brief: bool = False
    ) -> list[LogEntry]:
        """Every call, or the one named. If `brief`, their arguments and results are null."""
        return await log.entries(caller, id, call=call, brief=brief)

    return router
