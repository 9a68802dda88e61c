"""The two ways in for a stranger's skills: a file, or an address."""

import asyncio
import shutil
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from starlette.requests import ClientDisconnect

from dabhand.accounts.caller import Caller
from dabhand.errors import BadInput
from dabhand.sandbox.addresses import Addresses
from dabhand.settings import Settings
from dabhand.skills.intake.archives.formats import members_of
from dabhand.skills.intake.archives.spool import Spool
from dabhand.skills.intake.finding import Finds
from dabhand.skills.intake.limits import Budget, arriving
from dabhand.skills.intake.opening import opened
from dabhand.skills.intake.shipment import Shipment, SkillOrigin


class Intake:
    def __init__(self, settings: Settings, addresses: Addresses, folder: Path) -> None:
        self._settings = settings
        self._addresses = addresses
        self._folder = folder
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)

    async def receive(self, name: str, content: AsyncIterable[bytes], stated_size: int) -> Shipment:
        (meter := arriving()).require(stated_size)
        with self._spool() as spool, spool.scratch() as file:
            try:
                async for chunk in content:
                    meter.add(len(chunk))
                    file.write(chunk)
            except ClientDisconnect:
                raise BadInput(f"The upload of '{name}' was cut off. Send it again.") from None
            origin = SkillOrigin(kind="file", name=name)
            return await asyncio.to_thread(_open_file, file, spool, origin, name)

    async def fetch(self, caller: Caller, address: str) -> Shipment:
        raise BadInput("Download it, and import the file.")

    @contextmanager
    def _spool(self) -> Iterator[Spool]:
        """It outlives the block, unless that fails."""
        spool = Spool(self._folder)
        try:
            yield spool
        except BaseException:
            spool.close()
            raise


def _open_file(file: IO[bytes], spool: Spool, origin: SkillOrigin, name: str) -> Shipment:
    finds = Finds(origin, Budget(file.seek(0, 2)))
    return opened(members_of(file, spool, finds.budget), spool, finds, name)
