from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from dabhand.accounts.guard import SignedIn
from dabhand.documents.search.citations import Citation, Citations
from dabhand.documents.search.service import Search
from dabhand.documents.search.tool import MOST_QUERY
from dabhand.models.embeddings import State

_MOST_HITS = 30
_MOST_UNREADABLE = 100


class DriveHit(BaseModel):
    path: str
    place: str
    text: str
    weak: bool


class Unsearched(BaseModel):
    path: str
    problem: str
    """It follows the file's name."""


class IndexState(BaseModel):
    """Of the drive's files."""

    is_busy: bool
    files: int
    unread: int
    unembedded: int
    problem: str | None
    unsearched: list[Unsearched]
    unsearched_count: int
    model: State
    model_problem: str | None


def routes(search: Search, citations: Citations) -> APIRouter:
    router = APIRouter(prefix="/search", tags=["search"])

    @router.get("")
    async def search_drive(
        caller: SignedIn, q: Annotated[str, Query(max_length=MOST_QUERY)]
    ) -> list[DriveHit]:
        return [
            DriveHit(
                path=one.file.path, place=one.passage.place, text=one.passage.text, weak=one.is_weak
            )
            for one in (await search.on_drive(caller, q, _MOST_HITS)).found
        ]

    @router.get("/index")
    async def index_state(caller: SignedIn) -> IndexState:
        index, files = search.index(caller.workspace), await search.sources.on_drive(caller)
        is_busy, progress = index.is_behind, await index.progress(files)
        problems = list(progress.problems.items())
        return IndexState(
            is_busy=is_busy,
            files=len(files),
            unread=len(progress.unread),
            unembedded=len(progress.unembedded),
            problem=progress.stalled,
            unsearched=[Unsearched(path=p, problem=why) for p, why in problems[:_MOST_UNREADABLE]],
            unsearched_count=len(problems),
            model=search.embeddings.state,
            model_problem=search.embeddings.problem,
        )

    @router.post("/index", status_code=204)
    async def index_again(caller: SignedIn) -> None:
        await search.try_again(caller)

    @router.get("/citations/{id}")
    async def follow_citation(caller: SignedIn, id: str) -> Citation | None:
        """Null for an id that a model made up."""
        return await citations.follow(caller, id)

    return router
