"""Bringing the attached shelf into line with what is on disk."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dabhand.accounts.caller import OWNER
from dabhand.skills.attached.changes import Scanned, is_only_wording
from dabhand.skills.attached.reading import OnDisk
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.exporting import listed_packages
from dabhand.skills.inspection.report import Report
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.intake.licences import licence_of
from dabhand.skills.intake.shipment import SkillOrigin
from dabhand.skills.library.history import Dossier, History, Label, Version
from dabhand.skills.library.store import Arrival, Versions
from dabhand.skills.packages.layers import Layers
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.database import threaded

WORKSPACE = OWNER.workspace
"""The only one that has attached folders."""


@dataclass(frozen=True)
class Taken:
    """A copy is what is scanned and kept, so that the files cannot change in between."""

    origin: SkillOrigin
    copy: SnapshotRow
    snapshot: Snapshot


class Mirror:
    def __init__(
        self, versions: Versions, copies: Copies, scanner: Scanner, layers: Layers
    ) -> None:
        self._versions = versions
        self._copies = copies
        self._scanner = scanner
        self._layers = layers

    async def histories(self) -> dict[str, History]:
        return await self._versions.histories(WORKSPACE, "attached")

    @threaded
    def take(self, origin: SkillOrigin, found: OnDisk) -> Taken:
        """Raises `BadInput` or `BrokenSkill` if its files have changed since they were seen."""
        copy = self._copies.make(found.skill, found.contents)
        return Taken(origin, copy, self._copies.open(copy))

    async def admit(self, taken: Sequence[Taken]) -> None:
        """Raises `NeedsOperator` if there is no sandbox to scan them in."""
        histories = await self.histories()
        new = [one for one in taken if await self._is_new(one, histories.get(one.copy.name))]
        turns = iter(new)
        async for report in self._scanner.reports(WORKSPACE, [x.snapshot.contents for x in new]):
            await self._add(next(turns), report)

    async def remove(self, histories: Sequence[History]) -> None:
        if histories:
            await self._versions.remove(WORKSPACE, [v for one in histories for v in one.versions])
        for one in histories:
            await self._layers.forget(WORKSPACE, one.newest.name)

    async def _is_new(self, taken: Taken, history: History | None) -> bool:
        """A change that was undone on disk stops waiting."""
        if not history:
            return True
        if await self._is_same(taken, history.newest):
            return False
        settled = [one for one in history.versions if one not in history.waiting]
        if settled and history.waiting and await self._is_same(taken, settled[-1]):
            await self._versions.remove(WORKSPACE, history.waiting)
            return False
        return True

    async def _is_same(self, taken: Taken, version: Version) -> bool:
        copy, _ = await self._versions.open(WORKSPACE, version)
        return (copy.files, version.label.origin) == (taken.copy.files, taken.origin)

    async def _add(self, taken: Taken, report: Report) -> None:
        history = await self._versions.history(WORKSPACE, taken.copy.name, "attached")
        published = history.published if history else None
        if published and (approved := await self._reworded(published, taken, report)):
            arrival = await self._arrival(taken, report, approved)
            approver = replace(OWNER, user=published.approved_by or OWNER.user)
            await self._versions.add(approver, [arrival], published.grants)
        else:
            await self._versions.add(OWNER, [await self._arrival(taken, report, None)], None)
        if history and history.waiting:  # They are no longer what the folder holds.
            await self._versions.remove(WORKSPACE, history.waiting)

    async def _reworded(self, published: Version, taken: Taken, report: Report) -> Snapshot | None:
        """The published version, if its approval holds for this one too."""
        if not published.label.origin or published.label.origin.name != taken.origin.name:
            return None
        if published.grants and published.grants.commands:
            return None  # Its words become code that has its capabilities.
        copy, dossier = await self._versions.open(WORKSPACE, published)
        approved = Scanned(await asyncio.to_thread(self._copies.open, copy), dossier.report)
        holds = await asyncio.to_thread(is_only_wording, approved, Scanned(taken.snapshot, report))
        return approved.snapshot if holds else None

    @threaded
    def _arrival(self, taken: Taken, report: Report, approved: Snapshot | None) -> Arrival:
        skill, contents = taken.snapshot.skill, taken.snapshot.contents
        note = "Reloaded, since only its wording changed" if approved else ""
        label = Label.of(skill, contents, report, origin=taken.origin, note=note)
        dossier = Dossier(
            warnings=skill.slips, licence=licence_of(skill, contents), plugin=None, report=report
        )
        packages = (
            approved.packages if approved else listed_packages(contents, report.needs.packages)
        )
        return Arrival(self._copies.make(skill, contents, packages), label, dossier, "attached")
