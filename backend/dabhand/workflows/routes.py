from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.runs.routes import Started
from dabhand.workflows.forms import FilledForm
from dabhand.workflows.service import Workflows


def routes(workflows: Workflows) -> APIRouter:
    router = APIRouter(tags=["workflows"])

    @router.post("/conversations/{id}/workflows")
    async def start_workflow(caller: SignedIn, id: str, body: FilledForm) -> Started:
        return Started(run=await workflows.start(caller, id, body))

    return router
