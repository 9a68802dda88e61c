"""Listing the drive, and saving a conversation's files to it."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from posixpath import basename, commonpath, dirname

from fastapi import APIRouter
from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.accounts.guard import SignedIn
from dabhand.conversations.paths import DRIVE, clean_folder
from dabhand.documents.drive import Drive
from dabhand.documents.drive.attached.folder import Attachment
from dabhand.documents.drive.outputs import Outputs
from dabhand.documents.drive.planner import IfTaken
from dabhand.documents.drive.refusals import shown_path
from dabhand.documents.drive.schemas import DrivePlace
from dabhand.documents.service import Documents
from dabhand.runs.service import Runs
from dabhand.storage.blobs import Blob
from dabhand.text import Body

Delivered = Callable[[Caller, str], Awaitable[tuple[str, Blob]]]
"""Gives the path and content of a file that was handed over."""


class DriveFile(BaseModel):
    path: str
    size: int
    saved_at: datetime


class DriveListing(BaseModel):
    files: list[DriveFile]
    folders: list[str]
    attached: list[Attachment]
    last_folder: str | None
    revision: str


class SaveWish(Body):
    folder: str = ""
    replace: bool = False
    keep_both: bool = False

    @property
    def if_taken(self) -> IfTaken:
        return "replace" if self.replace else "keep_both" if self.keep_both else "refuse"


class SaveToDrive(SaveWish):
    conversation: str
    paths: list[str]


class Saved(BaseModel):
    folder: str


def routes(
    drive: Drive, documents: Documents, outputs: Outputs, delivered: Delivered, runs: Runs
) -> APIRouter:
    router = APIRouter(prefix="/drive", tags=["drive"])

    @router.get("")
    async def list_drive(caller: SignedIn) -> DriveListing:
        revision = await drive.revision(caller)
        contents = await drive.contents(caller)
        return DriveListing(
            files=[
                DriveFile(path=path, size=file.blob.size, saved_at=file.saved_at)
                for path, file in sorted(contents.files.items())
            ],
            folders=sorted(contents.folders),
            attached=drive.attachments(caller),
            last_folder=await documents.last_folder(caller),
            revision=revision,
        )

    @router.get("/revision")
    async def drive_revision(caller: SignedIn) -> str:
        return await drive.revision(caller)

    @router.post("")
    async def save_to_drive(caller: SignedIn, body: SaveToDrive) -> Saved:
        """Answers 409 if a different file has one of the names, unless told what to do then."""
        _, found = await outputs.at(runs.in_passing(caller, body.conversation), body.paths)
        files = {shown_path(f"{body.folder}/{path}"): blob for path, blob in found.items()}
        await drive.edit(caller, lambda plan: plan.save(files, body.if_taken))
        folder = clean_folder(f"{DRIVE}/{commonpath([dirname(path) for path in files])}")
        await documents.remember(caller, folder)
        return Saved(folder=folder)

    @router.post("/deliveries/{id}")
    async def save_delivery(caller: SignedIn, id: str, body: SaveWish) -> DrivePlace:
        path, blob = await delivered(caller, id)
        files = {shown_path(f"{body.folder}/{basename(path)}"): blob}
        (path,) = await drive.edit(caller, lambda plan: plan.save(files, body.if_taken))
        return DrivePlace(path=path)

    return router
