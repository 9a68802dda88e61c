from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.download import download
from dabhand.figures.handing.deliveries import Deliveries, Delivery, Figures
from dabhand.figures.handing.links import LinkedFile, Links
from dabhand.figures.handing.versions import FileVersion, versions
from dabhand.runs.service import Runs
from dabhand.storage.blobs import Blobs


def routes(deliveries: Deliveries, links: Links, runs: Runs, blobs: Blobs) -> APIRouter:
    router = APIRouter(tags=["figures"])

    @router.get("/runs/{id}/files")
    async def list_deliveries(caller: SignedIn, id: str) -> list[Delivery]:
        """The files that a run handed over."""
        return await deliveries.of_run(caller, (await runs.get(caller, id)).id)

    @router.get("/deliveries/{id}")
    async def download_delivery(caller: SignedIn, id: str) -> StreamingResponse:
        path, blob = await deliveries.content(caller, id)
        return download(blobs, blob, path)

    @router.get("/deliveries/{id}/figures")
    async def list_figures(caller: SignedIn, id: str) -> Figures:
        """Each number in the file, with its place."""
        return await deliveries.figures(caller, id)

    @router.get("/conversations/{id}/versions")
    async def list_versions(caller: SignedIn, id: str) -> list[list[FileVersion]]:
        """Those of each file that was handed over, oldest first."""
        return versions(await deliveries.of_conversation(caller, id))

    @router.get("/conversations/{id}/linked")
    async def follow_link(
        caller: SignedIn, id: str, link: str, run: str | None = None
    ) -> LinkedFile | None:
        """The file that a link in the reply of `run` means, if there is one."""
        return await links.follow(runs.in_passing(caller, id), link, run)

    return router
