from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.schemas import Added, AddedList, ModuleSource
from dabhand.registry.service import Registry


def routes(registry: Registry) -> APIRouter:
    router = APIRouter(prefix="/added-tools", tags=["tools"])

    @router.get("")
    async def list_added_tools(caller: SignedIn) -> AddedList:
        return await registry.all(caller)

    @router.post("/check")
    async def check_module(caller: SignedIn, body: ModuleSource, replacing: str = "") -> Added:
        """Its tools, their permissions and its faults. Nothing is added."""
        return await registry.check(caller, replacing, body.source)

    @router.put("/python/{name}")
    async def save_module(caller: SignedIn, name: str, body: ModuleSource) -> Added:
        """Add or replace it, and so approve its permissions. One with a fault is refused."""
        return await registry.save_module(caller, name, body.source)

    @router.put("/http/{name}")
    async def save_endpoint(caller: SignedIn, name: str, body: Endpoint) -> Added:
        return await registry.save_endpoint(caller, name, body)

    @router.delete("/{name}", status_code=204)
    async def remove_added_tool(caller: SignedIn, name: str) -> None:
        await registry.remove(caller, name)

    return router
