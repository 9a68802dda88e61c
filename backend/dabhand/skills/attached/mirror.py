"""Bringing the attached shelf into line with what is on disk."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace

from dabhand.accounts.caller import OWNER
from dabhand.errors import NeedsOperator
from dabhand.skills.attached.changes import Scanned, is_only_wording
from dabhand.skills.attached.reading import OnDisk
from dabhand.skills.copies import Copies, SnapshotRow
from dabhand.skills.exporting import listed_packages
from dabhand.skills.inspection.report import Report
from dabhand.skills.inspection.scanner import Scanner, unscanned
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
        histories = await self.histories()
        new = [one for one in taken if await self._is_new(one, histories.get(one.copy.name))]
        async for one, report in self._scanned(new):
            await self._add(one, report)

    async def remove(self, history: History) -> None:
        await self._versions.remove(WORKSPACE, history.versions)
        await self._layers.forget(WORKSPACE, history.newest.name)

    async def _is_new(self, taken: Taken, history: History | None) -> bool:
        """A change that was undone on disk stops waiting."""
        if not history:
            return True
        if await self._is_same(taken, history.newest):
            _, dossier = await self._versions.open(WORKSPACE, history.newest)
            # One that waits unscanned gets another chance, since there may be a sandbox by now.
            return bool(history.waiting) and dossier.report == unscanned(taken.snapshot.contents)
        settled = [one for one in history.versions if one not in history.waiting]
        if settled and history.waiting and await self._is_same(taken, settled[-1]):
            await self._versions.remove(WORKSPACE, history.waiting)
            return False
        return True

    async def _is_same(self, taken: Taken, version: Version) -> bool:
        copy, _ = await self._versions.open(WORKSPACE, version)
        return (copy.files, version.label.origin) == (taken.copy.files, taken.origin)

    async def _scanned(self, taken: Sequence[Taken]) -> AsyncIterator[tuple[Taken, Report]]:
        turns = iter(taken)
        try:
            everything = [one.snapshot.contents for one in taken]
            async for report in self._scanner.reports(WORKSPACE, everything):
                yield next(turns), report
        except NeedsOperator:
            for one in turns:
                yield one, unscanned(one.snapshot.contents)

    async def _add(self, taken: Taken, report: Report) -> None:
        history = await self._versions.history(WORKSPACE, taken.copy.name, "attached")
        is_unscanned = report == unscanned(taken.snapshot.contents)
        if history and is_unscanned and await self._is_same(taken, history.newest):
            return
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
