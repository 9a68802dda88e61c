from fastapi import APIRouter
from pydantic import BaseModel

from dabhand.accounts.guard import SignedIn
from dabhand.documents.drive import Drive
from dabhand.documents.service import Documents
from dabhand.text import Body


class DriveFile(BaseModel):
    path: str
    size: int


class DriveListing(BaseModel):
    files: list[DriveFile]
    last_folder: str | None


class SaveToDrive(Body):
    conversation: str
    paths: list[str]
    folder: str = ""
    replace: bool = False


class Saved(BaseModel):
    folder: str


def routes(drive: Drive, documents: Documents) -> APIRouter:
    router = APIRouter(prefix="/drive", tags=["drive"])

    @router.get("")
    async def list_drive(caller: SignedIn) -> DriveListing:
        files = [DriveFile(path=p, size=blob.size) for p, blob in (await drive.all(caller)).items()]
        return DriveListing(files=files, last_folder=await documents.last_folder(caller))

    @router.post("")
    async def save_to_drive(caller: SignedIn, body: SaveToDrive) -> Saved:
        """Answers 409 if it would replace a different file, unless `replace` is set."""
        folder = await documents.save_to_drive(
            caller, body.conversation, body.paths, body.folder, body.replace
        )
        return Saved(folder=folder)

    return router
