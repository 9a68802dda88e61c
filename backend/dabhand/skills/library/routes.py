import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import saved_as
from dabhand.sandbox.addresses import Addresses
from dabhand.skills.exporting import export
from dabhand.skills.grants import Grants
from dabhand.skills.inspection.by_hand import TypedGrant, by_hand
from dabhand.skills.inspection.proposals import Proposal
from dabhand.skills.library.decisions import Decisions
from dabhand.skills.library.details import Details
from dabhand.skills.library.examiner import Examiner, Subject, validate
from dabhand.skills.library.imports import Imports
from dabhand.skills.library.offers import CheckedSkill, Offer
from dabhand.skills.library.schemas import FileText, Lacking, LibraryEntry, SkillDetail
from dabhand.skills.library.shelves import Opened, Shelves
from dabhand.skills.library.texts import file_text
from dabhand.skills.packages.needs import Package
from dabhand.text import Body
from dabhand_kit.packages.requirements import MOST_PACKAGES


class Approving(Body):
    digest: str
    grants: Grants = Grants()


class PackageList(Body):
    digest: str
    packages: list[Package] = Field(max_length=MOST_PACKAGES)


def reading_routes(shelves: Shelves, details: Details) -> APIRouter:
    router = APIRouter(prefix="/library/skills", tags=["library"])

    @router.get("")
    async def list_library(caller: SignedIn) -> list[LibraryEntry]:
        return await shelves.entries(caller)

    @router.get("/{key}")
    async def get_skill(caller: SignedIn, key: str, version: int | None = None) -> SkillDetail:
        return await details.of(caller, key, version)

    @router.get("/{key}/file")
    async def get_skill_file(
        caller: SignedIn, key: str, path: str, version: int | None = None
    ) -> FileText:
        opened = await shelves.open(caller, key, version)
        return await asyncio.to_thread(file_text, opened.contents, path)

    @router.get("/{key}/export", response_class=Response)
    async def export_skill(caller: SignedIn, key: str, version: int | None = None) -> Response:
        opened = await shelves.open(caller, key, version)
        content = await asyncio.to_thread(_exported, opened)
        headers = saved_as(f"{opened.skill.name}.zip")
        return Response(content, media_type="application/zip", headers=headers)

    return router


def examining_routes(shelves: Shelves, details: Details, examiner: Examiner) -> APIRouter:
    router = APIRouter(prefix="/library/skills/{key}", tags=["library"])

    async def open_it(caller: SignedIn, key: str, version: int | None = None) -> Opened:
        return await shelves.open(caller, key, version)

    Skill = Annotated[Opened, Depends(open_it)]

    @router.get("/lacking")
    async def get_lacking(caller: SignedIn, skill: Skill) -> Lacking:
        return await examiner.lacking(caller, skill)

    @router.post("/scan")
    async def scan_skill(caller: SignedIn, skill: Skill) -> CheckedSkill:
        return (await examiner.scan(caller, [_subject(skill)]))[0]

    @router.post("/validation")
    async def validate_skill(skill: Skill) -> CheckedSkill:
        return (await validate([_subject(skill)]))[0]

    @router.post("/trial")
    async def try_skill_out(caller: SignedIn, skill: Skill) -> SkillDetail:
        await examiner.try_out(caller, skill)
        return await details.of(caller, skill.entry.key, skill.require_edition().version.number)

    @router.post("/opinion")
    async def ask_for_opinion(caller: SignedIn, skill: Skill) -> SkillDetail:
        await examiner.ask_a_model(caller, skill)
        return await details.of(caller, skill.entry.key, skill.require_edition().version.number)

    return router


def deciding_routes(
    shelves: Shelves, details: Details, decisions: Decisions, imports: Imports
) -> APIRouter:
    router = APIRouter(prefix="/library/skills/{key}", tags=["library"])

    @router.post("/update")
    async def fetch_update(caller: SignedIn, key: str) -> Offer:
        newest = (await shelves.open(caller, key)).require_edition().history.newest
        return await imports.fetch_again(caller, newest.name, newest.label)

    @router.put("/packages")
    async def set_packages(caller: SignedIn, key: str, body: PackageList) -> SkillDetail:
        number = await decisions.set_packages(caller, key, body.digest, body.packages)
        return await details.of(caller, key, number)

    @router.put("/approval")
    async def publish_skill(caller: SignedIn, key: str, body: Approving) -> SkillDetail:
        number = await decisions.approve(caller, key, body.digest, body.grants)
        return await details.of(caller, key, number)

    @router.delete("/approval", status_code=204)
    async def quarantine_skill(caller: SignedIn, key: str) -> None:
        await decisions.withdraw(caller, key)

    @router.delete("/waiting", status_code=204)
    async def discard_update(caller: SignedIn, key: str) -> None:
        await decisions.discard_update(caller, key)

    @router.delete("", status_code=204)
    async def remove_skill(caller: SignedIn, key: str) -> None:
        await decisions.remove(caller, key)

    return router


def _exported(opened: Opened) -> bytes:
    if not opened.edition:
        return export(opened.skill, opened.contents)
    dossier, packages = opened.edition.dossier, opened.edition.snapshot.packages
    found = dossier.report.needs.packages
    return export(opened.skill, opened.contents, dossier.licence, packages, found)


def proposing_routes(addresses: Addresses) -> APIRouter:
    router = APIRouter(prefix="/library/proposals", tags=["library"])

    @router.post("")
    async def word_grant(_: SignedIn, body: TypedGrant) -> list[Proposal]:
        """It first, then any that goes with it. Nothing is granted."""
        return by_hand(body, addresses)

    return router


def _subject(opened: Opened) -> Subject:
    path = f"{opened.folder or opened.skill.name}/{opened.contents.instructions_path}"
    return Subject(path, opened.skill, opened.contents, opened.warnings)
