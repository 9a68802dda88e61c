"""Every skill that the Library shows, from all its shelves, and opening one by its key."""

import asyncio
from dataclasses import dataclass
from datetime import datetime

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, Conflict, NotFound, suggest
from dabhand.skills.attached.service import Attached
from dabhand.skills.contents import Contents
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.found import Shelf
from dabhand.skills.library.history import Dossier, History, Version
from dabhand.skills.library.listing import Listed, Listing
from dabhand.skills.library.schemas import LibraryEntry, UsedSkill
from dabhand.skills.library.store import Versions
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.skills.uses import Uses


@dataclass(frozen=True)
class Edition:
    """One version of a skill that the Library keeps, whether it came from outside or not."""

    history: History
    version: Version
    dossier: Dossier
    snapshot: Snapshot
    """As its author wrote it, whatever it has been granted."""
    copy: SnapshotRow

    @property
    def is_ours(self) -> bool:
        """It was written here, or someone has approved it."""
        return self.version.label.is_written or bool(self.version.approved_at)


@dataclass(frozen=True)
class Opened:
    entry: LibraryEntry
    shelf: Shelf
    skill: Skill
    contents: Contents
    folder: str | None = None
    edition: Edition | None = None

    @property
    def warnings(self) -> list[str]:
        return self.edition.dossier.warnings if self.edition else self.skill.slips

    @property
    def is_quarantined(self) -> bool:
        return bool(self.edition and not self.edition.is_ours)

    def require_ours(self, verb: str) -> None:
        if self.is_quarantined:
            raise Conflict(
                f"{self.skill.title} is waiting for approval. Approve it before you {verb} it."
            )

    def require_edition(self) -> Edition:
        if self.edition:
            return self.edition
        if self.entry.source == "bundled":
            raise BadInput(f"{self.skill.name} comes with Dabhand, and was not imported.")
        raise BadInput(
            f"{self.skill.name} was not imported. To change or remove it, go to {self.folder}."
        )


class Shelves:
    def __init__(
        self, skills: Skills, attached: Attached, versions: Versions, copies: Copies, uses: Uses
    ) -> None:
        self._skills = skills
        self._attached = attached
        self._versions = versions
        self._copies = copies
        self._uses = uses

    async def entries(self, caller: Caller) -> list[LibraryEntry]:
        everything = (await self._listing(caller)).values()
        return sorted((one.entry for one in everything), key=lambda one: (one.name, one.key))

    async def find(self, caller: Caller, key: str) -> Listed | None:
        """A key is a name, with its shelf or source before it where that is needed."""
        listing = await self._listing(caller, name=key.rpartition(":")[2])
        in_full = {
            f"{prefix}:{one.entry.name}": one
            for one in listing.values()
            for prefix in (one.shelf, one.entry.source)
            if not one.is_loser
        }
        return listing.get(key) or in_full.get(key)

    async def listed(self, caller: Caller, key: str) -> Listed:
        """Its refusal lists the whole Library to suggest a name. `find` is the cheap way to ask."""
        if not (listed := await self.find(caller, key)):
            (await asyncio.to_thread(self._skills.own)).require_unbroken(key)
            known = await self._listing(caller)
            raise NotFound(f"The Library has no skill '{key}'. {suggest(key, known)}")
        return listed

    async def open(self, caller: Caller, key: str, number: int | None = None) -> Opened:
        return await self.open_listed(caller, await self.listed(caller, key), number)

    async def open_listed(
        self, caller: Caller, listed: Listed, number: int | None = None
    ) -> Opened:
        entry, shelf, kept = listed.entry, listed.shelf, listed.kept
        if isinstance(kept, History):
            edition = await self.version(caller, kept, kept.numbered(number))
            snapshot = edition.snapshot
            return Opened(entry, shelf, snapshot.skill, snapshot.contents, edition=edition)
        folder = kept.place_of(".") if shelf == "folder" else None
        return Opened(entry, shelf, kept.skill, await asyncio.to_thread(kept.contents), folder)

    async def open_as_it_was(self, caller: Caller, key: str, digest: str | None) -> Opened:
        """The newest version with that digest, if the Library has it. Else the current one."""
        listed = await self.listed(caller, key)
        version = listed.kept.with_digest(digest) if isinstance(listed.kept, History) else None
        return await self.open_listed(caller, listed, version.number if version else None)

    async def contents_of(self, caller: Caller, digest: str) -> Contents:
        """Those of a version that the Library once had, even if it has been removed."""
        copy = await self._versions.copy(caller.workspace, digest)
        return (await asyncio.to_thread(self._copies.open, copy)).contents

    async def used_by(self, caller: Caller, run: str) -> list[UsedSkill]:
        began, copies = await self._uses.of_run(caller, run)
        return [await self._used(caller, copy, began) for copy in copies]

    async def version(self, caller: Caller, history: History, version: Version) -> Edition:
        copy, dossier = await self._versions.open(caller.workspace, version)
        snapshot = await asyncio.to_thread(self._copies.open, copy)
        return Edition(history, version, dossier, snapshot, copy)

    async def _used(self, caller: Caller, copy: SnapshotRow, at: datetime) -> UsedSkill:
        skill = (await asyncio.to_thread(self._copies.open, copy)).skill
        used = UsedSkill(
            name=copy.name, title=skill.title, version=skill.version, digest=copy.digest
        )
        for listed in (await self._listing(caller, name=copy.name)).values():
            if not isinstance(listed.kept, History):
                used.key = used.key or (None if copy.is_imported else listed.entry.key)
            elif version := listed.kept.as_it_stood(copy.digest, at):
                used.key, used.number = listed.entry.key, version.number
                break
        return used

    async def _listing(self, caller: Caller, **matching: str) -> dict[str, Listed]:
        caller.require(Grant.USE_SKILLS)
        workspace, skills = caller.workspace, self._skills
        await skills.folder.read()
        await self._attached.catch_up()
        histories = await self._versions.everywhere(workspace, **matching)
        listing = Listing(
            own=await asyncio.to_thread(skills.own),
            losers=skills.folder.losers(),
            bundled=skills.bundled(),
            histories=[one for one in histories if one.newest.shelf in skills.shelves],
            standing=await asyncio.to_thread(skills.standing, workspace),
            counts=await self._uses.counts(workspace, **matching),
        )
        return await asyncio.to_thread(listing.by_key, **matching)
