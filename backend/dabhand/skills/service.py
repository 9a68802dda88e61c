"""The skills that a caller may use."""

from pathlib import Path

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import NotFound, suggest
from dabhand.runs.context import RunContext
from dabhand.sandbox.protocol import Bundle
from dabhand.skills.discovery import Catalogue, Found, discover, skill_files
from dabhand.skills.snapshots import Snapshot, Snapshots
from dabhand.storage.database import threaded

BUNDLED = "bundled:"
"""Before a name, it asks for the bundled skill even where the user has one of that name."""


class Skills:
    def __init__(self, own: Path, bundled: Path, snapshots: Snapshots) -> None:
        self._own = own
        self._bundled = list(skill_files(bundled))
        self._snapshots = snapshots

    @threaded
    def catalogue(self, caller: Caller, *, only_bundled: bool = False) -> Catalogue:
        """The user's folder is read again each time, so an edit needs no restart."""
        if Grant.USE_SKILLS not in caller.grants:
            return Catalogue({}, [])
        return discover([*([] if only_bundled else skill_files(self._own)), *self._bundled])

    async def find(self, caller: Caller, name: str) -> Found:
        catalogue = await self.catalogue(caller, only_bundled=name.startswith(BUNDLED))
        if found := catalogue.skills.get(name.removeprefix(BUNDLED)):
            return found
        for problem in catalogue.problems:
            if Path(problem.file).parent.name == name:
                raise NotFound(f"The skill '{name}' is broken. {problem}")
        raise NotFound(f"There is no skill '{name}'. {suggest(name, catalogue.skills)}")

    async def snapshot(self, run: RunContext, name: str) -> Snapshot:
        if used := await self._snapshots.used_by(run, name):
            return used
        return await self._snapshots.take(run, name, await self.find(run.caller, name))

    async def as_it_is(self, found: Found) -> Snapshot:
        return await self._snapshots.of(found)

    async def bundle(self, run: RunContext, name: str) -> Bundle:
        return (await self.snapshot(run, name)).bundle

    async def consequences(self, run: RunContext, name: str) -> list[str]:
        return (await self.snapshot(run, name)).skill.declared.consequences
