from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.models.listing import model_names
from dabhand.models.schemas import ModelChoice, ModelState, Picked, Roles
from dabhand.models.service import Models


def routes(models: Models) -> APIRouter:
    router = APIRouter(prefix="/model", tags=["model"])
    for part in (_connecting, _trying, _picking):
        part(router, models)
    return router


def _connecting(router: APIRouter, models: Models) -> None:
    @router.get("")
    async def get_model(caller: SignedIn) -> ModelState:
        return await models.state(caller)

    @router.post("")
    async def connect_model(caller: SignedIn, choice: ModelChoice) -> ModelState:
        await models.connections.save(caller, None, choice)
        return await models.state(caller)

    @router.put("")
    async def change_model(
        caller: SignedIn, choice: ModelChoice, id: str | None = None
    ) -> ModelState:
        """With no id, the caller's usual model."""
        await models.connections.save(caller, id or await models.picked(caller, None), choice)
        return await models.state(caller)

    @router.delete("")
    async def disconnect_model(caller: SignedIn, id: str | None = None) -> ModelState:
        """With no id, all of them."""
        await models.connections.remove(caller, id)
        return await models.state(caller)

    @router.put("/roles")
    async def set_model_roles(caller: SignedIn, roles: Roles) -> ModelState:
        await models.connections.cast(caller, roles)
        return await models.state(caller)


def _trying(router: APIRouter, models: Models) -> None:
    @router.post("/names")
    async def list_model_names(caller: SignedIn, choice: ModelChoice) -> list[str]:
        return await model_names(await models.connections.completed(caller, choice))

    @router.post("/test", status_code=204)
    async def test_model(caller: SignedIn, choice: ModelChoice) -> None:
        await models.test(await models.connections.completed(caller, choice))


def _picking(router: APIRouter, models: Models) -> None:
    @router.get("/pick")
    async def get_model_pick(caller: SignedIn, conversation: str | None = None) -> Picked:
        return Picked(model=await models.picked(caller, conversation))

    @router.put("/pick")
    async def pick_model(
        caller: SignedIn, picked: Picked, conversation: str | None = None
    ) -> Picked:
        """For this conversation, and for the caller's next ones."""
        await models.pick(caller, conversation, picked.model)
        return picked
