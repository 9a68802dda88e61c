import sys
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request

from dabhand.accounts.guard import SignedIn
from dabhand.conversations.files import File
from dabhand.conversations.uploads import Uploads
from dabhand.figures.verifying.service import Verification, Verifier
from dabhand.runs.service import Runs


def routes(verifier: Verifier, uploads: Uploads, runs: Runs) -> APIRouter:
    router = APIRouter(tags=["figures"])

    # The service has the limit on uploads, and a refusal that names the file.
    @router.post("/verify", max_body_size=sys.maxsize)
    async def verify(
        caller: SignedIn,
        request: Request,
        name: Annotated[str, Query(min_length=1, max_length=1000)],
        run: str | None = None,
        content_length: Annotated[int, Header(include_in_schema=False)] = 0,
    ) -> Verification:
        """The body is the file's bytes. `run` is for a file that cannot carry a digest."""
        if run:
            await runs.get(caller, run)
        blob = await uploads.receive(name, request.stream(), content_length)
        return await verifier.verify(caller, File(name, blob, "upload"), run)

    return router
