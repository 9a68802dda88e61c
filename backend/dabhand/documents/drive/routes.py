import sys
from posixpath import basename, commonpath, dirname
from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.responses import StreamingResponse

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import download, saved_as
from dabhand.conversations.paths import clean_path
from dabhand.conversations.uploads import Uploads
from dabhand.documents.drive.archive import zipped
from dabhand.documents.drive.bin_routes import bin_routes
from dabhand.documents.drive.contents import Contents
from dabhand.documents.drive.planner import IfTaken
from dabhand.documents.drive.refusals import shown_path
from dabhand.documents.drive.schemas import DriveMoves, DrivePaths, DrivePlace, UploadLimit
from dabhand.documents.drive.service import Drive
from dabhand.storage.blobs import Blobs


def routes(drive: Drive, uploads: Uploads, blobs: Blobs) -> APIRouter:
    router = APIRouter(prefix="/drive", tags=["drive"])

    def as_zip(contents: Contents, places: list[str]) -> StreamingResponse:
        above = commonpath([dirname(place) for place in places])
        name = basename(commonpath(places)) or "Drive"
        return StreamingResponse(
            zipped(blobs, contents, above),
            media_type="application/zip",
            headers=saved_as(f"{name}.zip"),
        )

    @router.get("/limit")
    async def upload_limit() -> UploadLimit:
        return UploadLimit(most_mb=uploads.most_mb)

    # `Uploads` has the limit, and a refusal that names the file.
    @router.put("/files/{path:path}", max_body_size=sys.maxsize)
    async def upload_to_drive(
        caller: SignedIn,
        path: str,
        request: Request,
        if_taken: IfTaken = "refuse",
        content_length: Annotated[int, Header(include_in_schema=False)] = 0,
    ) -> DrivePlace:
        """The body is the file's bytes."""
        drive.require_writable(caller, path := shown_path(path))
        blob = await uploads.receive(path, request.stream(), content_length)
        (path,) = await drive.edit(caller, lambda plan: plan.save({path: blob}, if_taken))
        return DrivePlace(path=path)

    @router.get("/files/{path:path}")
    async def download_from_drive(caller: SignedIn, path: str) -> StreamingResponse:
        """A folder comes as a zip."""
        contents = await drive.existing(caller, [path := clean_path(path)])
        if file := contents.files.get(path):
            return download(blobs, file.blob, path)
        return as_zip(contents, [path])

    @router.post("/zip")
    async def download_several(caller: SignedIn, body: DrivePaths) -> StreamingResponse:
        places = [clean_path(path) for path in body.paths]
        return as_zip(await drive.existing(caller, places), places)

    @router.put("/folders/{path:path}")
    async def make_folder(caller: SignedIn, path: str) -> DrivePlace:
        made = await drive.edit(caller, lambda plan: plan.make_folder(shown_path(path)))
        return DrivePlace(path=made)

    @router.post("/moves")
    async def move(caller: SignedIn, body: DriveMoves) -> DrivePaths:
        """All are moved, or none."""
        moves = {clean_path(old): shown_path(new) for old, new in body.moves.items()}
        return DrivePaths(paths=await drive.edit(caller, lambda p: p.move(moves, body.if_taken)))

    router.include_router(bin_routes(drive))
    return router
