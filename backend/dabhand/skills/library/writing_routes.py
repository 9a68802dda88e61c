import asyncio

from fastapi import APIRouter
from pydantic import BaseModel, Field

from dabhand.accounts.guard import SignedIn
from dabhand.skills.contents import Contents
from dabhand.skills.library.details import Details
from dabhand.skills.library.drafts import Drafts
from dabhand.skills.library.edits import MOST_EDIT_BYTES, Edits, edited
from dabhand.skills.library.schemas import Changes, SkillDetail
from dabhand.skills.library.shelves import Shelves
from dabhand.text import Body


class Saving(Body):
    files: Edits
    base: str | None = None
    """The digest of the version that was edited."""
    note: str = Field("", max_length=500)


class RollingBack(Body):
    number: int
    base: str
    """The digest of the newest version that the person saw."""


class Trying(Body):
    version: int | None = None
    allow: bool = False
    """Give a draft what it asks for, in this chat alone."""


class TestChat(BaseModel):
    id: str


def routes(shelves: Shelves, details: Details, drafts: Drafts) -> APIRouter:
    router = APIRouter(prefix="/library/skills", tags=["library"])

    @router.post("", max_body_size=MOST_EDIT_BYTES)
    async def create_skill(caller: SignedIn, body: Saving) -> SkillDetail:
        contents = await asyncio.to_thread(edited, Contents({}), body.files)
        version = await drafts.save(caller, contents, base=None, note=body.note)
        return await details.of(caller, version.key, version.number)

    @router.post("/{key}/versions", max_body_size=MOST_EDIT_BYTES)
    async def save_skill(caller: SignedIn, key: str, body: Saving) -> SkillDetail:
        opened = await shelves.open_as_it_was(caller, key, body.base)
        contents = await asyncio.to_thread(edited, opened.contents, body.files)
        version = await drafts.save_over(caller, opened, contents, base=body.base, note=body.note)
        return await details.of(caller, version.key, version.number)

    @router.get("/{key}/changes")
    async def compare_versions(
        caller: SignedIn, key: str, since: int, version: int | None = None
    ) -> Changes:
        return await details.changes(caller, key, version, since)

    @router.post("/{key}/rollback")
    async def roll_back(caller: SignedIn, key: str, body: RollingBack) -> SkillDetail:
        version = await drafts.roll_back(caller, key, body.number, body.base)
        return await details.of(caller, version.key, version.number)

    @router.post("/{key}/test-chats")
    async def open_test_chat(caller: SignedIn, key: str, body: Trying) -> TestChat:
        opened = await shelves.open(caller, key, body.version)
        return TestChat(id=await drafts.test_chat(caller, opened, body.allow))

    return router
