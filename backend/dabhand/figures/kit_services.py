"""What `dabhand_kit` asks about figures from inside a sandbox."""

import asyncio
from base64 import b64encode
from typing import Any

from dabhand.errors import BadInput
from dabhand.figures.deliveries import Deliveries
from dabhand.figures.ledger import Ledger
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Author
from dabhand.sandbox.service import Sandboxes
from dabhand.storage.blobs import Blobs
from dabhand.text import well_formed

_LARGEST_REPLY_BYTES = 32 << 20


def offer_ledger(sandboxes: Sandboxes, ledger: Ledger) -> None:
    async def record(run: RunContext, author: Author, request: dict[str, Any]) -> str:
        match well_formed(request):
            case {"formula": list(formula), "label": str(label)}:
                return (await ledger.compute(run, formula, label, not author.skill)).id
        raise BadInput("A figure needs a formula, and its label must be text.")

    async def get(run: RunContext, _: Author, request: dict[str, Any]) -> dict[str, str]:
        id = str(request.get("id"))
        return (await ledger.get(run, [id]))[id].for_kit()

    sandboxes.offer("figures.record", record)
    sandboxes.offer("figures.get", get)


def offer_deliveries(sandboxes: Sandboxes, deliveries: Deliveries, blobs: Blobs) -> None:
    async def given(run: RunContext, _: Author, request: dict[str, Any]) -> str | None:
        blob = await deliveries.made_from(run, str(well_formed(request).get("sha256")))
        if blob is None or blob.size > _LARGEST_REPLY_BYTES:
            return None
        return b64encode(await asyncio.to_thread(blobs.read, blob)).decode()

    sandboxes.offer("deliveries.made_from", given)
