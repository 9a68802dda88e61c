"""What `dabhand_kit` asks about delivered files from inside a sandbox."""

import asyncio
from base64 import b64encode
from typing import Any

from dabhand.figures.handing.deliveries import Deliveries
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Author
from dabhand.sandbox.service import Sandboxes
from dabhand.storage.blobs import Blobs
from dabhand.text import well_formed

_LARGEST_REPLY_BYTES = 32 << 20


def offer_deliveries(sandboxes: Sandboxes, deliveries: Deliveries, blobs: Blobs) -> None:
    async def given(run: RunContext, _: Author, request: dict[str, Any]) -> str | None:
        blob = await deliveries.made_from(run, str(well_formed(request).get("sha256")))
        if blob is None or blob.size > _LARGEST_REPLY_BYTES:
            return None
        return b64encode(await asyncio.to_thread(blobs.read, blob)).decode()

    sandboxes.offer("deliveries.made_from", given)
