from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.skills.approvals import Approval, Approvals
from dabhand.text import Body


class Version(Body):
    digest: str


def routes(approvals: Approvals) -> APIRouter:
    router = APIRouter(prefix="/approvals", tags=["skills"])

    @router.get("")
    async def list_approvals(caller: SignedIn) -> list[Approval]:
        """Each skill that asks for something."""
        return await approvals.all(caller)

    @router.get("/{skill}")
    async def get_approval(caller: SignedIn, skill: str) -> Approval:
        return await approvals.get(caller, skill)

    @router.put("/{skill}")
    async def approve_skill(caller: SignedIn, skill: str, body: Version) -> Approval:
        """Answers 409 if the skill is no longer that version."""
        return await approvals.approve(caller, skill, body.digest)

    @router.delete("/{skill}", status_code=204)
    async def withdraw_approval(caller: SignedIn, skill: str) -> None:
        await approvals.withdraw(caller, skill)

    return router
