"""The skills that a caller may use."""

import asyncio
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import NotFound, suggest
from dabhand.runs.context import RunContext
from dabhand.sandbox.protocol import Bundle
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.discovery import Folder
from dabhand.skills.found import SHELVES, Catalogue, Found, Shelf
from dabhand.skills.library.published import InLibrary, Published, Standing
from dabhand.skills.snapshot import Snapshot
from dabhand.skills.stages import Stage, Stages
from dabhand.skills.uses import Uses
from dabhand.storage.database import threaded

BUNDLED = "bundled:"
"""Before a name, it asks for the bundled skill, even one that is shadowed or switched off."""

_NONE = Catalogue({}, [])


class Skills:
    def __init__(
        self,
        own: Folder,
        bundled: Path,
        published: Published,
        stages: Stages,
        copies: Copies,
        uses: Uses,
        closed: Collection[Shelf] = (),
    ) -> None:
        """`closed` are the shelves that a setting turns off."""
        self.folder = own
        self._bundled = Folder(bundled).catalogue()
        self._published = published
        self._stages = stages
        self._copies = copies
        self._uses = uses
        self.shelves = [shelf for shelf in SHELVES if shelf not in closed]
        self._merged = lru_cache(maxsize=8)(self._merge)

    async def catalogue(self, caller: Caller, conversation: str | None = None) -> Catalogue:
        """It is the very same object while nothing has changed."""
        if Grant.USE_SKILLS not in caller.grants:
            return _NONE
        await self.folder.read()  # Here, or those that wait for it would take every thread.
        return await self._catalogue(caller, conversation)

    def own(self) -> Catalogue:
        """Those in the user's folder. It blocks."""
        return self.folder.catalogue()

    def bundled(self) -> Catalogue:
        return self._bundled

    def standing(self, workspace: str) -> Standing:
        """It blocks."""
        return self._published.standing(workspace)

    async def find(self, caller: Caller, name: str, conversation: str | None = None) -> Found:
        catalogue = await self.catalogue(caller, conversation)
        if name.startswith(BUNDLED) and catalogue.skills:
            catalogue = self._bundled
        if found := catalogue.skills.get(name.removeprefix(BUNDLED)):
            return found
        catalogue.require_unbroken(name)
        why = await self._why_absent(caller, name, conversation)
        raise NotFound(why or f"There is no skill '{name}'. {suggest(name, catalogue.skills)}")

    async def snapshot(self, run: RunContext, name: str) -> Snapshot:
        if copy := await self._uses.earlier(run.caller, run.id, name):
            if run.is_replay and (grants := await self._uses.grants(run, name)):
                return await asyncio.to_thread(self._copies.open, copy, grants)
            return await self._open(run.caller, copy, run.conversation)
        if run.is_replay:
            raise NotFound(f"The run that is being replayed did not use the skill '{name}'.")
        copy = await self._copy(await self.find(run.caller, name, run.conversation))
        snapshot = await self._open(run.caller, copy, run.conversation)
        await self._uses.record(run, name, copy, snapshot.grants)
        return snapshot

    @threaded
    def granted_tools(self, caller: Caller, snapshot: Snapshot) -> frozenset[str] | None:
        """None for a skill of the team's own, whose workflow may use any."""
        name, digest = snapshot.bundle.name, snapshot.bundle.digest
        if snapshot.grants and self._published.is_a_strangers(caller.workspace, name, digest):
            return frozenset(snapshot.grants.tools)
        return None

    async def as_used(self, caller: Caller, run: str, name: str) -> Snapshot | None:
        """To look at and not to run, so it needs no approval."""
        copy = await self._uses.earlier(caller, run, name)
        return await asyncio.to_thread(self._copies.open, copy) if copy else None

    async def as_it_is(self, caller: Caller, found: Found) -> Snapshot:
        """What a run would take now."""
        return await self._open(caller, await self._copy(found))

    async def bundle(self, run: RunContext, name: str) -> Bundle:
        return (await self.snapshot(run, name)).bundle

    async def consequences(self, run: RunContext, name: str) -> list[str]:
        return (await self.snapshot(run, name)).skill.declared.consequences

    @threaded
    def _catalogue(self, caller: Caller, conversation: str | None) -> Catalogue:
        standing = self.standing(caller.workspace)
        everyones = self._merged(self.own(), standing) if standing.is_on else _NONE
        stage = self._stages.of(caller, conversation)
        return _staged(everyones, stage) if stage else everyones

    def _merge(self, own: Catalogue, standing: Standing) -> Catalogue:
        ready = {name: found for name, found in own.skills.items() if not found.skill.is_draft}
        in_folders = {"folder": ready, "bundled": self._bundled.skills}
        skills: dict[str, Found] = {}
        shelves: dict[str, Shelf] = {}
        for shelf in self.shelves:
            for name, found in (in_folders.get(shelf) or standing.on(shelf)).items():
                if name not in skills and (shelf, name) not in standing.off:
                    skills[name], shelves[name] = found, shelf
        pinned = frozenset(name for shelf, name in standing.pinned if shelves.get(name) == shelf)
        return Catalogue(skills, own.problems + self._bundled.problems, pinned, shelves)

    @threaded
    def _why_absent(self, caller: Caller, name: str, conversation: str | None) -> str | None:
        stage = self._stages.of(caller, conversation)
        if Grant.USE_SKILLS not in caller.grants or (stage and stage.name == name):
            return None
        standing = self.standing(caller.workspace)
        if not standing.is_on:
            return "Skills are switched off. An admin can switch them on in the Library."
        if any((shelf, name) in standing.off for shelf in SHELVES):
            return f"The skill '{name}' is switched off. It can be switched on in the Library."
        if (own := self.own().skills.get(name)) and own.skill.is_draft:
            return f"The skill '{name}' is a draft: its SKILL.md says `is_published: false`."
        version = self._published.waiting(caller.workspace, name)
        if not version or version.shelf not in self.shelves:
            return None
        if version.label.is_written:
            return f"The skill '{name}' is a draft. Publish it in the Library first."
        return _not_approved(name)

    @threaded
    def _copy(self, found: Found) -> SnapshotRow:
        if isinstance(found, InLibrary):
            return found.copy
        return self._copies.make(found.skill, found.contents())

    @threaded
    def _open(self, caller: Caller, copy: SnapshotRow, conversation: str | None = None) -> Snapshot:
        """Grants are looked up each time, so that withdrawing one stops a run that is under way."""
        stage = self._stages.of(caller, conversation)
        if stage and stage.grants and stage.found and stage.found.copy.digest == copy.digest:
            return self._copies.open(copy, stage.grants)
        if not copy.is_imported:
            return self._copies.open(copy)
        if grants := self._published.grants_of(caller.workspace, copy):
            return self._copies.open(copy, grants)
        raise NotFound(_not_approved(copy.name))


@lru_cache(maxsize=16)
def _staged(catalogue: Catalogue, stage: Stage) -> Catalogue:
    skills = {name: found for name, found in catalogue.skills.items() if name != stage.name}
    skills |= {stage.name: stage.found} if stage.found else {}
    pinned = catalogue.pinned.intersection(skills)
    return Catalogue(skills, catalogue.problems, pinned, catalogue.shelves, base=catalogue)


def _not_approved(name: str) -> str:
    return (
        f"The skill '{name}' is not approved. An admin can review it in the Library, "
        f"or with `dabhand skills approve {name}`."
    )
