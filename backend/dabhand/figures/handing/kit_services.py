"""What `dabhand_kit` asks about delivered files from inside a sandbox."""

import asyncio
from base64 import b64encode
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, ValidationError

from dabhand.errors import BadInput
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.figures.handing.earlier import Earlier
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Author
from dabhand.sandbox.service import Sandboxes
from dabhand.storage.blobs import Blobs
from dabhand.text import well_formed

_LARGEST_REPLY_BYTES = 32 << 20


class _Marked(BaseModel):
    digest: str | None
    marks: dict[int, str]


def offer_deliveries(
    sandboxes: Sandboxes, deliveries: Deliveries, earlier: Earlier, blobs: Blobs
) -> None:
    async def given(run: RunContext, _: Author, request: dict[str, Any]) -> str | None:
        blob = await deliveries.made_from(run, str(well_formed(request).get("sha256")))
        if blob is None or blob.size > _LARGEST_REPLY_BYTES:
            return None
        return b64encode(await asyncio.to_thread(blobs.read, blob)).decode()

    async def references(run: RunContext, _: Author, request: dict[str, Any]) -> object:
        """For the figures of a Word file that was handed over."""
        try:
            marked = _Marked.model_validate(well_formed(request))
        except ValidationError:
            raise BadInput("Give the file's digest, and what its bookmarks hold.") from None
        known = await earlier.recognise(run, marked.digest, marked.marks)
        return known and asdict(known)

    sandboxes.offer("deliveries.made_from", given)
    sandboxes.offer("deliveries.references", references)
