from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import download
from dabhand.figures.deliveries import Deliveries, Delivery
from dabhand.runs.service import Runs
from dabhand.storage.blobs import Blobs


def routes(deliveries: Deliveries, runs: Runs, blobs: Blobs) -> APIRouter:
    router = APIRouter(tags=["figures"])

    @router.get("/runs/{id}/files")
    async def list_deliveries(caller: SignedIn, id: str) -> list[Delivery]:
        """The files that a run handed over."""
        return await deliveries.of_run(caller, (await runs.get(caller, id)).id)

    @router.get("/deliveries/{id}")
    async def download_delivery(caller: SignedIn, id: str) -> StreamingResponse:
        path, blob = await deliveries.content(caller, id)
        return download(blobs, blob, path)

    return router
