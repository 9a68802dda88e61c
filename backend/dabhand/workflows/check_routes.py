from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.workflows.checking import Checks, WorkflowCheck, WorkflowText


def routes(checks: Checks) -> APIRouter:
    router = APIRouter(tags=["workflows"])

    @router.post("/workflows/check")
    async def check_workflow(caller: SignedIn, body: WorkflowText) -> WorkflowCheck:
        return await checks.check(caller, body)

    return router
