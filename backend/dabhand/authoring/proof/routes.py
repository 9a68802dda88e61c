import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from dabhand.accounts.caller import Caller
from dabhand.accounts.guard import SignedIn
from dabhand.authoring.proof.keeping.service import Keeper
from dabhand.authoring.proof.library import LibraryTests
from dabhand.authoring.proof.publishing import Publisher, Publishing
from dabhand.authoring.proof.schemas import (
    NamedProof,
    Publication,
    PublicationPlan,
    SkillTests,
    TestProgress,
)
from dabhand.authoring.proof.suite import with_trigger_test, without_test
from dabhand.authoring.proof.under_way import UnderWay
from dabhand.errors import BadInput
from dabhand.skills.contents import Contents
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.library.schemas import SkillDetail
from dabhand.skills.library.shelves import Opened
from dabhand.text import Body


class Testing(Body):
    compare: bool = False
    allow: bool = False
    """Give it, in its tests alone, what it asks for."""


class TrialToKeep(Body):
    run: str | None = None
    conversation: str | None = None
    """For a call of the skill's tool, which has no run."""


class OnATest(Body):
    base: str
    test: str


class NewResult(OnATest):
    run: str


class NewTrigger(Body):
    base: str
    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
    should_trigger: bool


def running_routes(
    skills: SkillsFeature, tests: LibraryTests, publisher: Publisher, under_way: UnderWay
) -> APIRouter:
    router = APIRouter(prefix="/library", tags=["library"])

    @router.get("/skills/{key}/tests")
    async def list_tests(caller: SignedIn, key: str, version: int | None = None) -> SkillTests:
        return await tests.listed(caller, await skills.shelves.open(caller, key, version))

    @router.post("/skills/{key}/proof")
    async def run_tests(
        caller: SignedIn, key: str, body: Testing, version: int | None = None
    ) -> NamedProof:
        opened = await skills.shelves.open(caller, key, version)
        work = partial(tests.run, caller, opened, allow=body.allow, compare=body.compare)
        return await under_way.run(caller, opened.skill.name, work)

    @router.post("/imports/{id}/proof")
    async def test_offer(caller: SignedIn, id: str, body: Testing) -> list[NamedProof]:
        with skills.desk.using(caller, id) as waiting:

            async def work(progress: TestProgress) -> list[NamedProof]:
                wanted = [one for one in waiting.shipment.candidates if one.wanted]
                return [await tests.run_brought(caller, x, progress, **dict(body)) for x in wanted]

            return await under_way.run(caller, id, work)

    @router.get("/testing/{name}")
    async def get_test_progress(caller: SignedIn, name: str) -> TestProgress | None:
        return under_way.progress(caller, name)

    @router.delete("/testing/{name}", status_code=204)
    async def stop_tests(caller: SignedIn, name: str) -> None:
        await under_way.stop(caller, name)

    @router.get("/skills/{key}/publication")
    async def plan_publication(caller: SignedIn, key: str) -> PublicationPlan:
        return await publisher.plan(caller, await skills.shelves.open(caller, key))

    @router.post("/skills/{key}/publication")
    async def publish_draft(caller: SignedIn, key: str, body: Publishing) -> Publication:
        opened = await skills.shelves.open(caller, key)
        work = partial(publisher.publish, caller, opened, body)
        return await under_way.run(caller, opened.skill.name, work)

    return router


def changing_routes(skills: SkillsFeature, keeper: Keeper) -> APIRouter:
    """Each saves a version."""
    router = APIRouter(prefix="/library/skills/{key}/tests", tags=["library"])

    async def save(caller: Caller, opened: Opened, contents: Contents, note: str) -> SkillDetail:
        base = opened.edition.version.digest if opened.edition else None
        version = await skills.drafts.save_over(caller, opened, contents, base=base, note=note)
        return await skills.details.of(caller, version.key, version.number)

    @router.post("")
    async def keep_as_test(caller: SignedIn, key: str, body: TrialToKeep) -> SkillDetail:
        opened = await skills.shelves.open(caller, key)
        if body.run:
            contents = await keeper.with_run(caller, opened.skill, opened.contents, body.run)
        elif chat := body.conversation:
            contents = await keeper.with_call(caller, opened.skill, opened.contents, chat)
        else:
            raise BadInput("Say which run to keep.")
        return await save(caller, opened, contents, "Kept a trial as a test")

    @router.post("/expectation")
    async def expect_new_result(caller: SignedIn, key: str, body: NewResult) -> SkillDetail:
        opened = await skills.shelves.open_as_it_was(caller, key, body.base)
        contents = await keeper.with_new_result(caller, opened.contents, body.test, body.run)
        return await save(caller, opened, contents, "Accepted a test's new result")

    @router.post("/triggers")
    async def add_trigger_test(caller: SignedIn, key: str, body: NewTrigger) -> SkillDetail:
        opened = await skills.shelves.open_as_it_was(caller, key, body.base)
        add = partial(with_trigger_test, opened.contents, body.query, body.should_trigger)
        return await save(caller, opened, await asyncio.to_thread(add), "Added a test")

    @router.post("/removal")
    async def remove_test(caller: SignedIn, key: str, body: OnATest) -> SkillDetail:
        opened = await skills.shelves.open_as_it_was(caller, key, body.base)
        contents = await asyncio.to_thread(without_test, opened.contents, body.test)
        return await save(caller, opened, contents, "Removed a test")

    return router
