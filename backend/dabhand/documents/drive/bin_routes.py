from datetime import UTC, datetime

from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.paths import clean_path
from dabhand.documents.drive.bin import Binned
from dabhand.documents.drive.schemas import DrivePaths, DrivePlace
from dabhand.documents.drive.service import Drive
from dabhand.storage.rows import now


def bin_routes(drive: Drive) -> APIRouter:
    router = APIRouter(prefix="/bin")

    @router.post("", status_code=204)
    async def move_to_bin(caller: SignedIn, body: DrivePaths) -> None:
        await drive.edit(caller, lambda plan: plan.delete([clean_path(p) for p in body.paths]))

    @router.get("")
    async def list_bin(caller: SignedIn) -> list[Binned]:
        return await drive.bin.all(caller)

    @router.post("/{id}/restore")
    async def restore(caller: SignedIn, id: str) -> DrivePlace:
        return DrivePlace(path=await drive.restore(caller, id))

    @router.delete("/{id}", status_code=204)
    async def delete_for_good(caller: SignedIn, id: str) -> None:
        await drive.bin.erase(caller, id)

    @router.delete("", status_code=204)
    async def empty_bin(caller: SignedIn, until: datetime | None = None) -> None:
        """`until` spares what has arrived since the person last looked."""
        await drive.bin.empty(caller, until.astimezone(UTC) if until else now())

    return router
