from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.serving.outcomes import Outcomes
from dabhand.serving.schemas import ServedCall, ServedOutcome, ServedReply, ServedTool
from dabhand.serving.service import Serving


def routes(serving: Serving, outcomes: Outcomes) -> APIRouter:
    # Only `dabhand mcp` uses them.
    router = APIRouter(prefix="/served", include_in_schema=False)

    @router.get("/tools")
    async def list_served_tools(caller: SignedIn) -> list[ServedTool]:
        return await serving.tools(caller)

    @router.post("/calls")
    async def call_served_tool(caller: SignedIn, body: ServedCall) -> ServedReply:
        return await serving.call(caller, body)

    @router.get("/runs/{id}")
    async def get_served_outcome(caller: SignedIn, id: str) -> ServedOutcome:
        return await outcomes.of(caller, id)

    return router
