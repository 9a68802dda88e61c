from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.runs.routes import Started
from dabhand.workflows.forms import FilledForm
from dabhand.workflows.language.graph_model import Graph
from dabhand.workflows.service import Workflows


def routes(workflows: Workflows) -> APIRouter:
    router = APIRouter(tags=["workflows"])

    @router.post("/conversations/{id}/workflows")
    async def start_workflow(caller: SignedIn, id: str, body: FilledForm) -> Started:
        return Started(run=await workflows.start(caller, id, body))

    @router.get("/workflows/{skill}/graph")
    async def get_workflow_graph(caller: SignedIn, skill: str) -> Graph:
        return await workflows.drawings.of_skill(caller, skill)

    @router.get("/runs/{id}/graph")
    async def get_run_graph(caller: SignedIn, id: str) -> Graph:
        """Of the version that ran. The run's `node` events give each node's state."""
        return await workflows.drawings.of_run(caller, id)

    return router
