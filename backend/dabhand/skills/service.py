"""The skills that a caller may use."""

from pathlib import Path

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import NotFound, suggest
from dabhand.runs.context import RunContext
from dabhand.sandbox.protocol import Bundle
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.discovery import Folder
from dabhand.skills.found import Catalogue, Found
from dabhand.skills.library.published import InLibrary, Published
from dabhand.skills.snapshot import Snapshot
from dabhand.skills.uses import Uses
from dabhand.storage.database import threaded

BUNDLED = "bundled:"
"""Before a name, it asks for the bundled skill even where the user has one of that name."""


class Skills:
    def __init__(
        self, own: Path, bundled: Path, published: Published, copies: Copies, uses: Uses
    ) -> None:
        self.folder = Folder(own)
        self._bundled = Folder(bundled).catalogue()
        self._published = published
        self._copies = copies
        self._uses = uses

    @threaded
    def catalogue(self, caller: Caller) -> Catalogue:
        """Of skills with one name, the user's folder wins, then the Library, then the bundled."""
        if Grant.USE_SKILLS not in caller.grants:
            return Catalogue({}, [])
        own, published = self.own(), self._published.all(caller.workspace)
        skills = {**self._bundled.skills, **published, **own.skills}
        return Catalogue(skills, own.problems + self._bundled.problems)

    def own(self) -> Catalogue:
        """The user's folder is read again each time, so an edit needs no restart. It blocks."""
        return self.folder.catalogue()

    def bundled(self) -> Catalogue:
        return self._bundled

    async def find(self, caller: Caller, name: str) -> Found:
        catalogue = await self.catalogue(caller)
        if name.startswith(BUNDLED) and catalogue.skills:
            catalogue = self._bundled
        if found := catalogue.skills.get(name.removeprefix(BUNDLED)):
            return found
        catalogue.require_unbroken(name)
        if catalogue.skills and await threaded(self._published.knows)(caller.workspace, name):
            raise NotFound(_not_approved(name))
        raise NotFound(f"There is no skill '{name}'. {suggest(name, catalogue.skills)}")

    async def snapshot(self, run: RunContext, name: str) -> Snapshot:
        if not (copy := await self._uses.earlier(run, name)):
            copy = await self._copy(await self.find(run.caller, name))
            await self._uses.record(run, name, copy)
        return await self._open(run.caller.workspace, copy)

    async def as_it_is(self, caller: Caller, found: Found) -> Snapshot:
        """What a run would take now."""
        return await self._open(caller.workspace, await self._copy(found))

    async def bundle(self, run: RunContext, name: str) -> Bundle:
        return (await self.snapshot(run, name)).bundle

    async def consequences(self, run: RunContext, name: str) -> list[str]:
        return (await self.snapshot(run, name)).skill.declared.consequences

    @threaded
    def _copy(self, found: Found) -> SnapshotRow:
        if isinstance(found, InLibrary):
            return found.copy
        return self._copies.make(found.skill, found.contents())

    @threaded
    def _open(self, workspace: str, copy: SnapshotRow) -> Snapshot:
        """Grants are looked up each time, so that withdrawing one stops a run that is under way."""
        if not copy.is_imported:
            return self._copies.open(copy)
        if grants := self._published.grants_of(workspace, copy):
            return self._copies.open(copy, grants)
        raise NotFound(_not_approved(copy.name))


def _not_approved(name: str) -> str:
    return (
        f"The skill '{name}' is not approved. An admin can review it in the Library, "
        f"or with `dabhand skills approve {name}`."
    )
