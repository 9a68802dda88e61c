import asyncio

from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.errors import BadInput
from dabhand.skills.library.schemas import LibraryEntry, UsedSkill
from dabhand.skills.library.shelves import Shelves
from dabhand.skills.library.switches import Switches, Switching
from dabhand.skills.service import Skills
from dabhand.text import Body


class MainSwitch(Body):
    is_on: bool


def routes(skills: Skills, shelves: Shelves, switches: Switches) -> APIRouter:
    router = APIRouter(tags=["library"])

    @router.patch("/library/skills/{key}")
    async def switch_skill(caller: SignedIn, key: str, body: Switching) -> LibraryEntry:
        listed = await shelves.listed(caller, key)
        if listed.is_loser:
            raise BadInput("Another skill in your folder has its name. Rename one of them first.")
        await switches.set(caller, listed.shelf, listed.entry.name, body)
        return (await shelves.listed(caller, key)).entry

    @router.get("/library/switch")
    async def get_main_switch(caller: SignedIn) -> MainSwitch:
        return MainSwitch(is_on=(await asyncio.to_thread(skills.standing, caller.workspace)).is_on)

    @router.put("/library/switch")
    async def set_main_switch(caller: SignedIn, body: MainSwitch) -> MainSwitch:
        await switches.set_all(caller, body.is_on)
        return body

    @router.get("/runs/{id}/skills")
    async def list_used_skills(caller: SignedIn, id: str) -> list[UsedSkill]:
        """The version of each skill that the run used."""
        return await shelves.used_by(caller, id)

    return router
