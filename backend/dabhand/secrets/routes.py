from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.secrets.named import NamedSecrets
from dabhand.text import Body


class SecretValue(Body):
    value: str


def routes(secrets: NamedSecrets) -> APIRouter:
    router = APIRouter(prefix="/secrets", tags=["secrets"])

    @router.get("")
    async def list_secrets(caller: SignedIn) -> list[str]:
        """Their names. No route gives a value back."""
        return await secrets.names(caller)

    @router.put("/{name}", status_code=204)
    async def store_secret(caller: SignedIn, name: str, body: SecretValue) -> None:
        await secrets.store(caller, name, body.value)

    @router.delete("/{name}", status_code=204)
    async def remove_secret(caller: SignedIn, name: str) -> None:
        await secrets.remove(caller, name)

    return router
