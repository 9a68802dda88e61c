"""What a person decides about a skill in the Library."""

import asyncio
from collections.abc import Sequence
from itertools import takewhile

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, Conflict
from dabhand.skills.copies import Copies
from dabhand.skills.grants import Grants
from dabhand.skills.library.checkpoint import Checkpoint
from dabhand.skills.library.history import History, Version
from dabhand.skills.library.shelves import Shelves
from dabhand.skills.library.store import Arrival, Versions
from dabhand.skills.packages.layers import Layers
from dabhand.skills.packages.needs import Package


class Decisions:
    def __init__(
        self,
        shelves: Shelves,
        versions: Versions,
        checkpoint: Checkpoint,
        copies: Copies,
        layers: Layers,
    ) -> None:
        self._shelves = shelves
        self._versions = versions
        self._checkpoint = checkpoint
        self._copies = copies
        self._layers = layers

    async def approve(self, caller: Caller, key: str, digest: str, grants: Grants) -> int:
        """Publish the version that the person was shown, and give its number."""
        history = await self._history(caller, key, Grant.MANAGE_TOOLS)
        await self._checkpoint.approve(caller, history, version := _shown(history, digest), grants)
        return version.number

    async def withdraw(self, caller: Caller, key: str) -> None:
        history = await self._history(caller, key, Grant.MANAGE_TOOLS)
        await self._versions.withdraw(caller.workspace, history.newest)

    async def set_packages(
        self, caller: Caller, key: str, digest: str, packages: Sequence[Package]
    ) -> int:
        """The hash covers them, so this makes a version that has to be approved."""
        history = await self._history(caller, key, Grant.IMPORT_SKILLS)
        if history.newest.shelf == "learned":
            raise BadInput("A learned skill has no packages. Make a copy of it under another name.")
        shown = await self._shelves.version(caller, history, _shown(history, digest))
        skill, contents = shown.snapshot.skill, shown.snapshot.contents
        copy = await asyncio.to_thread(self._copies.make, skill, contents, packages)
        if copy.digest == digest:
            return shown.version.number
        if shown.version in history.waiting and not shown.version.label.is_written:
            await self._versions.amend(caller.workspace, shown.version, copy)
            return shown.version.number
        arrival = Arrival(copy, shown.version.label, shown.dossier, shown.version.shelf)
        return (await self._versions.add(caller, [arrival], None))[0]

    async def discard_update(self, caller: Caller, key: str) -> None:
        """What came from outside goes first, and leaves any draft that was saved before it."""
        history = await self._history(caller, key, Grant.IMPORT_SKILLS)
        _require_removable(history)
        if not (history.published and history.waiting):
            raise Conflict(f"No update of {history.newest.name} is waiting.")
        arrived = [*takewhile(lambda one: not one.label.is_written, reversed(history.waiting))]
        await self._versions.remove(caller.workspace, arrived or history.waiting)

    async def remove(self, caller: Caller, key: str) -> None:
        history = await self._history(caller, key, Grant.WRITE_SKILLS)
        is_learned = history.newest.shelf == "learned"
        if history.published or history.newest.label.origin:
            caller.require(Grant.PUBLISH_SKILLS if is_learned else Grant.MANAGE_TOOLS)
        _require_removable(history)
        await self._versions.remove(caller.workspace, history.versions)
        if not is_learned:  # Any packages under that name are another skill's.
            await self._layers.forget(caller.workspace, history.newest.name)

    async def _history(self, caller: Caller, key: str, grant: Grant) -> History:
        caller.require(grant)
        return (await self._shelves.open(caller, key)).require_edition().history


def _require_removable(history: History) -> None:
    if history.newest.shelf == "attached":
        raise BadInput(
            f"{history.newest.label.title} is kept in an attached folder. "
            "Change or delete it there, or switch it off here."
        )


def _shown(history: History, digest: str) -> Version:
    if version := history.with_digest(digest):
        return version
    raise Conflict(f"The skill {history.newest.name} has just changed. Look at it again.")
