"""What a person decides about an imported skill."""

import asyncio
from collections.abc import Sequence

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import Conflict
from dabhand.skills.copies import Copies
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import History, Version
from dabhand.skills.library.shelves import Shelves
from dabhand.skills.library.store import Arrival, Versions
from dabhand.skills.packages.layers import Layers
from dabhand.skills.packages.needs import Package


class Decisions:
    def __init__(
        self, shelves: Shelves, versions: Versions, copies: Copies, layers: Layers
    ) -> None:
        self._shelves = shelves
        self._versions = versions
        self._copies = copies
        self._layers = layers

    async def approve(self, caller: Caller, key: str, digest: str, grants: Grants) -> int:
        """Publish the version that the person was shown, and give its number."""
        version = _shown(await self._history(caller, key, Grant.MANAGE_TOOLS), digest)
        await self._versions.approve(caller, version, grants)
        return version.number

    async def withdraw(self, caller: Caller, key: str) -> None:
        history = await self._history(caller, key, Grant.MANAGE_TOOLS)
        await self._versions.withdraw(caller.workspace, history.newest.name)

    async def set_packages(
        self, caller: Caller, key: str, digest: str, packages: Sequence[Package]
    ) -> int:
        """The hash covers them, so this makes a version that has to be approved."""
        history = await self._history(caller, key, Grant.IMPORT_SKILLS)
        shown = await self._shelves.version(caller, history, _shown(history, digest))
        skill, contents = shown.snapshot.skill, shown.snapshot.contents
        copy = await asyncio.to_thread(self._copies.make, skill, contents, packages)
        if copy.digest == digest:
            return shown.version.number
        if shown.version in history.waiting:
            await self._versions.amend(caller.workspace, shown.version, copy)
            return shown.version.number
        arrival = Arrival(copy, shown.version.label, shown.dossier)
        return (await self._versions.add(caller, [arrival], None))[0]

    async def discard_update(self, caller: Caller, key: str) -> None:
        history = await self._history(caller, key, Grant.IMPORT_SKILLS)
        if not (history.published and history.waiting):
            raise Conflict(f"No update of {history.newest.name} is waiting.")
        await self._versions.remove(caller.workspace, history.waiting)

    async def remove(self, caller: Caller, key: str) -> None:
        history = await self._history(caller, key, Grant.MANAGE_TOOLS)
        await self._versions.remove(caller.workspace, history.versions)
        await self._layers.forget(caller.workspace, history.newest.name)

    async def _history(self, caller: Caller, key: str, grant: Grant) -> History:
        caller.require(grant)
        return (await self._shelves.open(caller, key)).require_imported().history


def _shown(history: History, digest: str) -> Version:
    for version in reversed(history.versions):
        if version.digest == digest:
            return version
    raise Conflict(f"The skill {history.newest.name} has just changed. Look at it again.")
