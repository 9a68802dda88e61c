"""Every skill that the Library shows, from all three sources, and opening one by its key."""

import asyncio
from dataclasses import dataclass

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, NotFound, suggest
from dabhand.skills.contents import Contents
from dabhand.skills.copies import Copies
from dabhand.skills.found import Found
from dabhand.skills.library.history import Dossier, History, Version
from dabhand.skills.library.schemas import LibraryEntry, SkillSource
from dabhand.skills.library.store import Versions
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot


@dataclass(frozen=True)
class Imported:
    history: History
    version: Version
    dossier: Dossier
    snapshot: Snapshot
    """As its author wrote it, whatever it has been granted."""


@dataclass(frozen=True)
class Opened:
    entry: LibraryEntry
    skill: Skill
    contents: Contents
    folder: str | None = None
    imported: Imported | None = None

    @property
    def warnings(self) -> list[str]:
        return self.imported.dossier.warnings if self.imported else self.skill.slips

    def require_imported(self) -> Imported:
        if self.imported:
            return self.imported
        if self.entry.source == "bundled":
            raise BadInput(f"{self.skill.name} comes with Dabhand, and was not imported.")
        raise BadInput(
            f"{self.skill.name} was not imported. To change or remove it, go to {self.folder}."
        )


class Shelves:
    def __init__(self, skills: Skills, versions: Versions, copies: Copies) -> None:
        self._skills = skills
        self._versions = versions
        self._copies = copies

    async def entries(self, caller: Caller) -> list[LibraryEntry]:
        everything = (await self._listing(caller)).values()
        return sorted((entry for entry, _ in everything), key=lambda one: (one.name, one.key))

    async def open(self, caller: Caller, key: str, number: int | None = None) -> Opened:
        listing = await self._listing(caller, name=key.rpartition(":")[2])
        in_full = {f"{one.source}:{one.name}": (one, kept) for one, kept in listing.values()}
        if not (listed := listing.get(key) or in_full.get(key)):
            (await asyncio.to_thread(self._skills.own)).require_unbroken(key)
            known = await self._listing(caller)
            raise NotFound(f"The Library has no skill '{key}'. {suggest(key, known)}")
        entry, kept = listed
        if isinstance(kept, History):
            imported = await self.version(caller, kept, kept.numbered(number))
            snapshot = imported.snapshot
            return Opened(entry, snapshot.skill, snapshot.contents, imported=imported)
        folder = kept.place_of(".") if entry.source == "folder" else None
        return Opened(entry, kept.skill, await asyncio.to_thread(kept.contents), folder)

    async def version(self, caller: Caller, history: History, version: Version) -> Imported:
        copy, dossier = await self._versions.open(caller.workspace, version)
        return Imported(history, version, dossier, await asyncio.to_thread(self._copies.open, copy))

    async def _listing(
        self, caller: Caller, **matching: str
    ) -> dict[str, tuple[LibraryEntry, History | Found]]:
        """A bare name is the imported skill's, else the folder's. Others get their source too."""
        caller.require(Grant.USE_SKILLS)
        own = (await asyncio.to_thread(self._skills.own)).skills
        library = await self._versions.histories(caller.workspace, **matching)
        listing: dict[str, tuple[LibraryEntry, History | Found]] = {
            name: (_of_import(history, name in own), history) for name, history in library.items()
        }
        in_use = {*own, *(name for name, history in library.items() if history.published)}
        shelves: dict[SkillSource, dict[str, Found]] = {
            "folder": own,
            "bundled": self._skills.bundled().skills,
        }
        for source, skills in shelves.items():
            for name in skills.keys() & matching.values() if matching else skills:
                key = f"{source}:{name}" if name in listing else name
                is_shadowed = source == "bundled" and name in in_use
                listing[key] = (
                    _of_folder(key, skills[name].skill, source, is_shadowed),
                    skills[name],
                )
        return listing


def _of_import(history: History, is_shadowed: bool) -> LibraryEntry:
    current = history.current
    in_use = "shadowed" if is_shadowed else "published"
    return LibraryEntry(
        key=current.name,
        name=current.name,
        source="imported",
        state=in_use if history.published else "quarantined",
        has_update=bool(history.published and history.waiting),
        digest=current.digest,
        **dict(current.label),
    )


def _of_folder(key: str, skill: Skill, source: SkillSource, is_shadowed: bool) -> LibraryEntry:
    return LibraryEntry(
        key=key,
        name=skill.name,
        original_name=None,
        title=skill.title,
        description=skill.description,
        source=source,
        state="shadowed" if is_shadowed else "published",
        has_update=False,
        gravest=None,
        origin=None,
        digest=None,
    )
