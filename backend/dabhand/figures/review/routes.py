import sys
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request

from dabhand.accounts.guard import SignedIn
from dabhand.figures.review.schemas import DecisionMade, Review, Ruling, SourceLines
from dabhand.figures.review.service import Reviews
from dabhand.figures.review.standing import Standings
from dabhand.figures.review.store import ReviewStore
from dabhand.runs.routes import Started
from dabhand.runs.schemas import Run
from dabhand.text import Body


class GoingOn(Body):
    time_zone: str | None = None


def routes(reviews: Reviews, standings: Standings, store: ReviewStore) -> APIRouter:
    router = APIRouter(tags=["review"])

    @router.get("/reviews")
    async def list_runs_to_review(caller: SignedIn) -> list[Run]:
        return await standings.awaiting(caller)

    @router.get("/runs/{id}/review")
    async def get_review(caller: SignedIn, id: str) -> Review:
        return await reviews.get(caller, id)

    @router.get("/runs/{id}/review/lines")
    async def get_lines(
        caller: SignedIn,
        id: str,
        file: str,
        field: str,
        start: Annotated[int | None, Query(ge=0)] = None,
    ) -> SourceLines:
        """A file's text, with the places that could hold the field's value."""
        return await reviews.lines(caller, id, file, field, start)

    @router.post("/runs/{id}/review/decisions")
    async def decide(caller: SignedIn, id: str, body: Ruling) -> Review:
        return await reviews.decide(caller, id, body)

    # `Uploads` has the limit, and a refusal that names the file.
    @router.put("/runs/{id}/review/files/{name}", max_body_size=sys.maxsize)
    async def supply_file(
        caller: SignedIn,
        id: str,
        name: str,
        instead_of: str,
        request: Request,
        content_length: Annotated[int, Header(include_in_schema=False)] = 0,
    ) -> Review:
        """The body is the file's bytes. It replaces a file, or fills a gap."""
        return await reviews.supply(caller, id, instead_of, name, request.stream(), content_length)

    @router.post("/runs/{id}/review/continue")
    async def go_on(caller: SignedIn, id: str, body: GoingOn | None = None) -> Started:
        return Started(run=await reviews.go_on(caller, id, body.time_zone if body else None))

    @router.get("/decisions")
    async def list_decisions(caller: SignedIn) -> list[DecisionMade]:
        """All that are remembered, the latest first."""
        return [DecisionMade.of(one) for one in reversed(await store.lasting(caller))]

    @router.delete("/decisions/{id}")
    async def undo_decision(caller: SignedIn, id: str) -> DecisionMade:
        return DecisionMade.of(await store.remove(caller, id))

    return router
