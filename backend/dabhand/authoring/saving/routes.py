from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.authoring.saving.schemas import SavedWorkflow, WorkflowProposal, WorkflowWish
from dabhand.authoring.saving.service import Saving


def routes(saving: Saving) -> APIRouter:
    router = APIRouter(prefix="/runs/{id}/workflow", tags=["workflows"])

    @router.get("")
    async def propose_workflow(caller: SignedIn, id: str) -> WorkflowProposal:
        """What would be kept, dropped and left out. Nothing is saved or run."""
        return await saving.propose(caller, id)

    @router.post("")
    async def save_as_workflow(
        caller: SignedIn, id: str, body: WorkflowWish | None = None
    ) -> SavedWorkflow:
        """Saves a draft, and answers once it has been checked."""
        return await saving.save(caller, id, body or WorkflowWish())

    return router
