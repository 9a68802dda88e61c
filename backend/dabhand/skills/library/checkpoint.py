"""Approving a version. Once a skill has been edited here, an import of it must pass its tests."""

from collections.abc import Awaitable, Callable

from dabhand.accounts.caller import Caller
from dabhand.errors import BadInput, Conflict
from dabhand.skills.grants import Grants
from dabhand.skills.library.history import History, Version
from dabhand.skills.library.shelves import Edition, Shelves
from dabhand.skills.library.store import Versions

Objector = Callable[[Caller, Edition, Grants], Awaitable[str | None]]
"""Says why a version should not be published with those grants."""


class Checkpoint:
    """Tests live in a package above this one, which adds itself to `objectors`."""

    def __init__(self, shelves: Shelves, versions: Versions) -> None:
        self._shelves = shelves
        self._versions = versions
        self.objectors: list[Objector] = []

    async def approve(
        self, caller: Caller, history: History, version: Version, grants: Grants
    ) -> None:
        if version.shelf == "library" and not version.approved_at:
            if version.label.is_written:
                raise BadInput(
                    f"{version.label.title} is a draft. Publish it in the Library, which tests it."
                )
            if any(one.label.is_edited for one in history.versions):
                new = await self._shelves.version(caller, history, version)
                await self._test(caller, new, grants)
        await self._versions.approve(caller, version, grants)

    async def _test(self, caller: Caller, new: Edition, grants: Grants) -> None:
        for objector in self.objectors:
            if objection := await objector(caller, new, grants):
                await self._versions.make_draft(caller.workspace, new.version)
                raise Conflict(
                    f"{new.version.label.title} was not published. {objection} It is now a draft "
                    "in the Library, where it can be mended, or published with a reason."
                )
