import sys
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request
from pydantic import Field

from dabhand.accounts.guard import SignedIn
from dabhand.skills.library.desk import Desk, Waiting
from dabhand.skills.library.examiner import Examiner, Subject, validate
from dabhand.skills.library.imports import Imports
from dabhand.skills.library.offers import CheckedSkill, ImportProgress, Offer, Picks, Taken
from dabhand.text import Body


class Address(Body):
    address: str = Field(max_length=4000)


def routes(imports: Imports, desk: Desk, examiner: Examiner) -> APIRouter:
    router = APIRouter(prefix="/library/imports", tags=["library"])

    @router.post("", max_body_size=sys.maxsize)
    async def offer_file(
        caller: SignedIn,
        request: Request,
        name: Annotated[str, Query(min_length=1, max_length=255)],
        content_length: Annotated[int, Header(include_in_schema=False)] = 0,
    ) -> Offer:
        """The body is an archive, or a lone SKILL.md."""
        return await imports.receive(caller, name, request.stream(), content_length)

    @router.post("/fetched")
    async def offer_address(caller: SignedIn, body: Address) -> Offer:
        return await imports.fetch(caller, body.address)

    @router.post("/{id}")
    async def take_from_offer(caller: SignedIn, id: str, body: Picks) -> Taken:
        return await imports.take(caller, id, body)

    @router.get("/{id}")
    async def get_import_progress(caller: SignedIn, id: str) -> ImportProgress:
        return desk.progress(caller, id)

    @router.delete("/{id}", status_code=204)
    async def drop_offer(caller: SignedIn, id: str) -> None:
        desk.drop(caller, id)

    @router.post("/{id}/scan")
    async def scan_offer(caller: SignedIn, id: str) -> list[CheckedSkill]:
        with desk.using(caller, id) as waiting:
            return await examiner.scan(caller, _subjects(waiting))

    @router.post("/{id}/validation")
    async def validate_offer(caller: SignedIn, id: str) -> list[CheckedSkill]:
        with desk.using(caller, id) as waiting:
            return await validate(_subjects(waiting))

    return router


def _subjects(waiting: Waiting) -> list[Subject]:
    wanted = (one for one in waiting.shipment.candidates if one.wanted)
    return [Subject(one.path, one.skill, one.contents, one.warnings) for one in wanted]
