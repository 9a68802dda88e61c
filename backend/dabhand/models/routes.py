from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.models.service import ModelChoice, Models, ModelState


def routes(models: Models) -> APIRouter:
    router = APIRouter(prefix="/model", tags=["model"])

    @router.get("")
    async def get_model(caller: SignedIn) -> ModelState:
        return await models.state(caller)

    @router.put("")
    async def choose_model(caller: SignedIn, choice: ModelChoice) -> ModelState:
        await models.choose(caller, choice)
        return await models.state(caller)

    @router.delete("")
    async def choose_no_model(caller: SignedIn) -> ModelState:
        await models.choose(caller, None)
        return await models.state(caller)

    @router.post("/names")
    async def list_model_names(caller: SignedIn, choice: ModelChoice) -> list[str]:
        return await models.names(caller, choice)

    @router.post("/test", status_code=204)
    async def test_model(caller: SignedIn, choice: ModelChoice) -> None:
        await models.try_choice(caller, choice)

    return router
