from collections.abc import AsyncIterable
from typing import Annotated

from fastapi import APIRouter, Depends, Header
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from dabhand.accounts.guard import SignedIn
from dabhand.runs.schemas import Run
from dabhand.runs.service import Runs


class Started(BaseModel):
    run: str


def routes(runs: Runs) -> APIRouter:
    router = APIRouter(prefix="/runs", tags=["runs"])

    @router.get("")
    async def list_runs_under_way(caller: SignedIn) -> list[Run]:
        return await runs.under_way(caller)

    @router.get("/{id}")
    async def get_run(caller: SignedIn, id: str) -> Run:
        return await runs.get(caller, id)

    @router.get("/{id}/events", response_class=EventSourceResponse)
    async def follow_run(
        caller: SignedIn,
        run: Annotated[Run, Depends(get_run)],
        last_event_id: Annotated[int, Header(ge=0, lt=2**63)] = 0,
    ) -> AsyncIterable[ServerSentEvent]:
        """The run's AG-UI events, from the first or from `Last-Event-ID`, until it ends."""
        async for number, data in runs.follow(caller, run, last_event_id):
            yield ServerSentEvent(id=str(number), raw_data=data)

    @router.post("/{id}/stop")
    async def stop_run(caller: SignedIn, id: str) -> Run:
        return await runs.stop(caller, id)

    return router
