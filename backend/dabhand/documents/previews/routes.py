from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import download
from dabhand.documents.previews.schemas import Preview
from dabhand.documents.previews.service import Previews, PreviewWish
from dabhand.documents.previews.sources import AsRead
from dabhand.storage.blobs import Blobs


def routes(previews: Previews, blobs: Blobs) -> APIRouter:
    router = APIRouter(tags=["previews"])

    @router.post("/previews", response_model_exclude_defaults=True)
    async def preview_file(caller: SignedIn, body: PreviewWish) -> Preview:
        """What the page needs to draw a file. It changes nothing."""
        return await previews.make(caller, body)

    @router.get("/contents")
    async def download_as_read(
        caller: SignedIn, source: Annotated[AsRead, Query()]
    ) -> StreamingResponse:
        """A file as it was when the conversation read it."""
        _, file = await previews.find(caller, source)
        return download(blobs, file.blob, file.path)

    return router
