"""The names that a person gave a report by customising it. "Tier 2" holds a number of theirs."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from dabhand.conversations.files import File
from dabhand.errors import DabhandError
from dabhand.figures.handing.background import Background
from dabhand.runs.context import RunContext
from dabhand.sandbox.service import FindBundle
from dabhand.storage.blobs import Blobs
from dabhand_kit.customised import SETTINGS_FILE

_MOST_BYTES = 100_000

Naming = tuple[File, str]


class _Setting(BaseModel):
    value: str | list[str] | None = None


class _Group(BaseModel):
    settings: list[_Setting]


class _Settings(BaseModel):
    groups: list[_Group]


class Namings:
    def __init__(self, find_bundle: FindBundle, blobs: Blobs) -> None:
        self._find_bundle = find_bundle
        self._blobs = blobs

    async def of(self, run: RunContext, background: Background) -> Sequence[Naming]:
        found: list[Naming] = []
        for skill in background.skills_run:
            with suppress(DabhandError, ValidationError):
                blob = (await self._find_bundle(run, skill)).files.get(SETTINGS_FILE)
                if blob and blob.size <= _MOST_BYTES:
                    file = File(f"{skill}/{SETTINGS_FILE}", blob, "upload")
                    content = await asyncio.to_thread(self._blobs.read, blob)
                    found += ((file, name) for name in _names_in(content))
        return found


def _names_in(content: bytes) -> list[str]:
    groups = _Settings.model_validate_json(content).groups
    values = [one.value for group in groups for one in group.settings if one.value]
    return [name for value in values for name in ([value] if isinstance(value, str) else value)]
