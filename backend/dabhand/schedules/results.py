"""Saving what a scheduled run made to the drive."""

import json
import re
from collections import Counter

from dabhand.accounts.caller import Caller
from dabhand.conversations.paths import DRIVE, clean_path
from dabhand.documents.drive import Drive
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.runs.schemas import Run
from dabhand.schedules.schemas import Occasion
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import threaded
from dabhand.wording import without_citation_ids

_MOST_NAME_BYTES = 200


class Results:
    def __init__(self, drive: Drive, deliveries: Deliveries, blobs: Blobs) -> None:
        self._drive = drive
        self._deliveries = deliveries
        self._blobs = blobs

    async def save(self, caller: Caller, occasion: Occasion, run: Run) -> list[str]:
        """Doing it again changes nothing, since the drive knows a file that it already has."""
        plan = occasion.plan
        made = await self._handed_over(caller, run) or await self._said(plan.name, run)
        stamp = f"{plan.local(occasion.due_at):%Y-%m-%d %H.%M}"
        files = {clean_path(f"{plan.folder}/{stamp} {name}"): blob for name, blob in made.items()}
        paths = await self._drive.edit(caller, lambda edit: edit.save(files, "keep_both"))
        return [f"{DRIVE}/{path}" for path in paths]

    async def _handed_over(self, caller: Caller, run: Run) -> dict[str, Blob]:
        cards = await self._deliveries.of_run(caller, run.id)
        namesakes = Counter(card.name for card in cards)
        files = {}
        for card in cards:
            path, blob = await self._deliveries.content(caller, card.id)
            files[path.replace("/", " - ") if namesakes[card.name] > 1 else card.name] = blob
        return files

    @threaded
    def _said(self, name: str, run: Run) -> dict[str, Blob]:
        texts = {
            "json": json.dumps(run.outputs, indent=2, ensure_ascii=False) if run.outputs else "",
            "md": without_citation_ids(run.answer),
        }
        return {
            f"{as_file_name(name)}.{ending}": self._blobs.put(f"{text}\n".encode())
            for ending, text in texts.items()
            if text
        }


def as_file_name(name: str) -> str:
    """One that Windows takes too, since the folder may be an attached one."""
    plain = re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|]+', "-", name).encode()[:_MOST_NAME_BYTES]
    return plain.decode(errors="ignore").strip(" .~$_-") or "Result"
