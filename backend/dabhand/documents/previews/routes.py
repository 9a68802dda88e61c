from fastapi import APIRouter

from dabhand.accounts.guard import SignedIn
from dabhand.documents.previews.schemas import Preview
from dabhand.documents.previews.service import Previews, PreviewWish


def routes(previews: Previews) -> APIRouter:
    router = APIRouter(tags=["previews"])

    @router.post("/previews", response_model_exclude_defaults=True)
    async def preview_file(caller: SignedIn, body: PreviewWish) -> Preview:
        """What the page needs to draw a file. It changes nothing."""
        return await previews.make(caller, body)

    return router
