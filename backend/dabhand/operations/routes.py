from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from dabhand.accounts.guard import SignedIn
from dabhand.documents.search.service import Search
from dabhand.operations.check import Check
from dabhand.operations.doctor import Doctor
from dabhand.sandbox.fleet import Fleet, SandboxState
from dabhand.skills.attached.service import Attached, WaitingSkill
from dabhand.skills.routing.indexer import Indexer
from dabhand.skills.skill import Problem
from dabhand.workflows.service import Workflows


class Health(BaseModel):
    status: Literal["ok"]
    indexing: bool


class Status(BaseModel):
    sandbox: SandboxState
    skill_problems: list[Problem]
    skills_waiting: list[WaitingSkill]
    """Those of attached folders, which arrive with nobody there to see it."""


def routes(
    doctor: Doctor,
    fleet: Fleet,
    workflows: Workflows,
    attached: Attached,
    skills: Indexer,
    search: Search,
) -> APIRouter:
    router = APIRouter(tags=["operations"])

    @router.get("/health")
    async def health() -> Health:
        return Health(status="ok", indexing=await skills.is_behind() or search.is_indexing)

    @router.get("/status")
    async def status(caller: SignedIn) -> Status:
        """What the page should warn of. It waits for the first sandbox to start."""
        return Status(
            skill_problems=[*await workflows.problems(caller), *attached.problems(caller)],
            skills_waiting=await attached.waiting(caller),
            sandbox=await fleet.state(),
        )

    @router.post("/doctor")
    async def examine(caller: SignedIn) -> list[Check]:
        return await doctor.examine(caller)

    return router
