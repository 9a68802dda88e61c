"""Fetching what an address names, in whichever way its host offers it."""

import asyncio
from collections.abc import Mapping
from typing import IO
from urllib.parse import unquote, urlsplit

from dabhand.errors import BadInput
from dabhand.skills.intake.archives.formats import NoSkillFile
from dabhand.skills.intake.archives.spool import Spool
from dabhand.skills.intake.finding import Finds
from dabhand.skills.intake.limits import Budget, Meter, arriving
from dabhand.skills.intake.opening import opened, opened_file
from dabhand.skills.intake.remote.address import PACKED, Address
from dabhand.skills.intake.remote.git import fetch_commit
from dabhand.skills.intake.remote.packs import Pack
from dabhand.skills.intake.remote.web import NothingThere, Reply, Web
from dabhand.skills.intake.shipment import Shipment, SkillOrigin
from dabhand.wording import listed


async def fetched(address: Address, web: Web, spool: Spool) -> Shipment:
    offered = ((_from_repository, address.repository), (_from_link, address.link))
    ways = [way for way, place in offered if place]
    outcomes: list[Shipment | BadInput] = []
    for way in ways[::-1] if address.is_link_first else ways:
        try:
            shipment = await way(address, web, spool)
        except (NothingThere, NoSkillFile) as error:
            outcomes.append(error)
        else:
            # A repository's home page can be plain text, and look like a broken SKILL.md.
            if shipment.candidates or way is _from_repository:
                return shipment
            outcomes.append(shipment)
    if isinstance(outcomes[0], BadInput):
        raise outcomes[0]
    return outcomes[0]


async def _from_link(address: Address, web: Web, spool: Spool) -> Shipment:
    origin = SkillOrigin(kind="address", name=address.public_link)
    *_, folder, name = ["", *unquote(urlsplit(address.link).path).split("/")]
    name = f"{folder}/{name}" if folder and name.lower() == "skill.md" else name
    with spool.scratch() as file:
        await web.download(address.link, file, arriving())
        return await asyncio.to_thread(
            opened_file, file, spool, origin, name or origin.name, address.skills
        )


async def _from_repository(address: Address, web: Web, spool: Spool) -> Shipment:
    loop = asyncio.get_running_loop()

    def download(
        url: str,
        file: IO[bytes],
        meter: Meter,
        headers: Mapping[str, str] | None,
        body: bytes | None,
    ) -> Reply:
        work = web.download(url, file, meter, headers, body)
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    def fetch(file: IO[bytes]) -> Shipment:
        choice = fetch_commit(address, download, spool, file)
        pack = Pack(file, choice.commit, spool, budget := Budget(file.tell()))
        again = f"{address.repository}#{choice.ref}" if choice.ref else address.repository
        if PACKED.search(choice.path):  # The repository alone would not lead to it again.
            again = address.public_link or again
        finds = Finds(SkillOrigin(kind="address", name=again, revision=pack.commit), budget)
        if linked := [one for one in pack.submodules if one.startswith(choice.path)]:
            finds.notes.append(f"Its submodules were not fetched: {listed(linked)}.")
        name = unquote(urlsplit(address.repository).path).strip("/").removesuffix(".git")
        return opened(pack.members, spool, finds, name, choice.path, address.skills)

    with spool.scratch() as file:
        return await asyncio.to_thread(fetch, file)
