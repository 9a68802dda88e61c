import sys
from typing import Annotated, Self

from fastapi import APIRouter, Header, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import download
from dabhand.conversations.files import ConversationFiles, File, Origin
from dabhand.conversations.service import Conversations
from dabhand.storage.blobs import Blobs


class FileEntry(BaseModel):
    path: str
    size: int
    origin: Origin
    sent: bool

    @classmethod
    def of(cls, file: File) -> Self:
        return cls(path=file.path, size=file.blob.size, origin=file.origin, sent=file.sent)


def routes(conversations: Conversations, files: ConversationFiles, blobs: Blobs) -> APIRouter:
    router = APIRouter(prefix="/conversations", tags=["conversations"])

    @router.get("/{id}/files")
    async def list_files(caller: SignedIn, id: str) -> list[FileEntry]:
        return [FileEntry.of(file) for file in await files.all(caller, id)]

    # The service has the limit on uploads, and a refusal that names the file.
    @router.put("/{id}/files/{path:path}", max_body_size=sys.maxsize)
    async def upload_file(
        caller: SignedIn,
        id: str,
        path: str,
        request: Request,
        content_length: Annotated[int, Header(include_in_schema=False)] = 0,
    ) -> FileEntry:
        """The body is the file's bytes."""
        await conversations.get(caller, id)
        return FileEntry.of(await files.upload(caller, id, path, request.stream(), content_length))

    @router.get("/{id}/files/{path:path}")
    async def download_file(caller: SignedIn, id: str, path: str) -> StreamingResponse:
        file = await files.get(caller, id, path)
        return download(blobs, file.blob, file.path)

    @router.delete("/{id}/files/{path:path}", status_code=204)
    async def remove_file(caller: SignedIn, id: str, path: str) -> None:
        await files.remove(caller, id, path)

    @router.post("/{id}/late-files")
    async def send_late_files(caller: SignedIn, id: str) -> list[str]:
        """Files that were attached to answer a run's question join that run's message."""
        return await conversations.send_late_files(caller, id)

    return router
