from typing import Annotated

from fastapi import APIRouter, Query

from dabhand.accounts.guard import SignedIn
from dabhand.authoring.proof.cases import TriggerTest
from dabhand.authoring.tuning.scoring import Scored
from dabhand.authoring.tuning.service import Tuning
from dabhand.authoring.tuning.wording import SkillWording
from dabhand.skills.library.details import Details
from dabhand.skills.library.schemas import SkillDetail
from dabhand.skills.library.shelves import Shelves
from dabhand.skills.routing.records import Routings
from dabhand.skills.routing.schemas import Routing
from dabhand.text import Body


class Suggesting(Body):
    about: TriggerTest | None = None
    """The request that was just corrected."""


class Rewording(Suggesting):
    wording: SkillWording


class Accepting(Body):
    wording: SkillWording
    base: str | None


def routes(routings: Routings, shelves: Shelves, details: Details, tuning: Tuning) -> APIRouter:
    router = APIRouter(prefix="/library", tags=["library"])

    @router.get("/requests")
    async def list_requests(
        caller: SignedIn,
        skill: str | None = None,
        limit: Annotated[int, Query(ge=1, le=200)] = 50,
    ) -> list[Routing]:
        return await routings.recent(caller, skill, limit)

    @router.get("/requests/{run}")
    async def get_request(caller: SignedIn, run: str) -> Routing:
        return await routings.of(caller, run)

    @router.post("/skills/{key}/corrections")
    async def correct_routing(caller: SignedIn, key: str, body: TriggerTest) -> SkillDetail:
        version = await tuning.correct(caller, await shelves.open(caller, key), body)
        return await details.of(caller, version.key, version.number)

    @router.post("/skills/{key}/wording/suggestion")
    async def suggest_wording(caller: SignedIn, key: str, body: Suggesting) -> Scored:
        return await tuning.suggest(caller, await shelves.open(caller, key), body.about)

    @router.post("/skills/{key}/wording/score")
    async def score_wording(caller: SignedIn, key: str, body: Rewording) -> Scored:
        return await tuning.score(caller, await shelves.open(caller, key), body.wording, body.about)

    @router.put("/skills/{key}/wording")
    async def accept_wording(caller: SignedIn, key: str, body: Accepting) -> SkillDetail:
        opened = await shelves.open_as_it_was(caller, key, body.base)
        version = await tuning.accept(caller, opened, body.wording, body.base)
        return await details.of(caller, version.key, version.number)

    return router
