"""The two ways in for a stranger's skills: a file, or an address."""

import asyncio
import shutil
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.requests import ClientDisconnect

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput
from dabhand.sandbox.addresses import Addresses
from dabhand.settings import Settings
from dabhand.skills.intake.archives.spool import Spool
from dabhand.skills.intake.limits import arriving
from dabhand.skills.intake.opening import opened_file
from dabhand.skills.intake.remote.address import read_address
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
            return await asyncio.to_thread(opened_file, file, spool, origin, name)

    async def fetch(self, caller: Caller, address: str) -> Shipment:
        # Git's and HTTP's libraries are slow to import, and most servers never fetch a skill.
        from dabhand.skills.intake.remote.fetching import fetched
        from dabhand.skills.intake.remote.web import Web

        named = read_address(address, self._settings.github_url)
        web = Web(named, self._addresses, is_admin=Grant.MANAGE_TOOLS in caller.grants)
        with self._spool() as spool:
            return await fetched(named, web, spool)

    @contextmanager
    def _spool(self) -> Iterator[Spool]:
        """It outlives the block, unless that fails."""
        spool = Spool(self._folder)
        try:
            yield spool
        except BaseException:
            spool.close()
            raise
