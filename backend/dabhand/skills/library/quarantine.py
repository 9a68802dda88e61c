"""Taking skills in: each is scanned, copied, and kept from the agent until it is approved."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from dabhand.accounts.caller import Caller
from dabhand.errors import BadInput, Conflict
from dabhand.skills.copies import Copies, renamed
from dabhand.skills.exporting import listed_packages
from dabhand.skills.grants import Grants
from dabhand.skills.inspection.report import Report
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.intake.shipment import Candidate
from dabhand.skills.library.checkpoint import Checkpoint
from dabhand.skills.library.clashes import Place
from dabhand.skills.library.history import Dossier, History, Label
from dabhand.skills.library.offers import TakenSkill
from dabhand.skills.library.store import Arrival, Versions
from dabhand.storage.database import threaded

_AT_ONCE = 25


@dataclass(frozen=True)
class _Scanned:
    candidate: Candidate
    place: Place
    report: Report


class Quarantine:
    def __init__(
        self, scanner: Scanner, copies: Copies, versions: Versions, checkpoint: Checkpoint
    ) -> None:
        self._scanner = scanner
        self._copies = copies
        self._versions = versions
        self._checkpoint = checkpoint

    async def admit(
        self, caller: Caller, placed: Sequence[tuple[Candidate, Place]], approve: bool
    ) -> AsyncIterator[list[TakenSkill]]:
        """A few at a time. Nothing of a skill is kept before it has been scanned."""
        contents, turns = [candidate.contents for candidate, _ in placed], iter(placed)
        batch: list[_Scanned] = []
        async for report in self._scanner.reports(caller.workspace, contents):
            batch.append(_Scanned(*next(turns), report))
            if len(batch) == _AT_ONCE:
                yield await self._keep(caller, batch, approve)
                batch = []
        yield await self._keep(caller, batch, approve)

    async def _keep(self, caller: Caller, batch: list[_Scanned], approve: bool) -> list[TakenSkill]:
        arrivals, taken = await self._copy(batch), {}
        for one, arrival in zip(batch, arrivals, strict=True):
            if history := one.place.history:
                taken[one.place.name] = await self._update(caller, history, arrival, approve)
        new = [arrival for arrival in arrivals if arrival.copy.name not in taken]
        numbers = await self._versions.add(caller, new, Grants() if approve else None)
        for arrival, number in zip(new, numbers, strict=True):
            taken[arrival.copy.name] = _taken(arrival, number, is_published=approve)
        return [taken[one.place.name] for one in batch]

    async def _update(
        self, caller: Caller, history: History, arrival: Arrival, approve: bool
    ) -> TakenSkill:
        """Only other files make a new version, so an edited package list is kept."""
        copy, _ = await self._versions.open(caller.workspace, history.newest)
        is_same = copy.files == arrival.copy.files
        if is_same and history.published == history.newest:
            return _taken(arrival, history.newest.number, is_published=True, is_unchanged=True)
        # Whoever approves it here was not shown an edited list.
        if not (is_unchanged := copy.digest == arrival.copy.digest if approve else is_same):
            await self._versions.add(caller, [arrival], None)
            history = await self._versions.history(caller.workspace, copy.name) or history
        taken = _taken(arrival, history.newest.number, approve, is_unchanged)
        if approve and (version := history.with_digest(arrival.copy.digest)):
            try:
                await self._checkpoint.approve(caller, history, version, Grants())
            except (BadInput, Conflict) as objection:
                taken.is_published, taken.warnings = False, [*taken.warnings, str(objection)]
        return taken

    @threaded
    def _copy(self, batch: list[_Scanned]) -> list[Arrival]:
        return [self._arrival(one.candidate, one.place.name, one.report) for one in batch]

    def _arrival(self, candidate: Candidate, name: str, report: Report) -> Arrival:
        skill = renamed(candidate.skill, name)
        label = Label.of(
            skill,
            candidate.contents,
            report,
            original_name=None if name == candidate.skill.name else candidate.skill.name,
            origin=candidate.origin,
        )
        dossier = Dossier(
            warnings=candidate.warnings,
            licence=candidate.licence,
            plugin=candidate.plugin,
            report=report,
        )
        packages = listed_packages(candidate.contents, report.needs.packages)
        return Arrival(self._copies.make(skill, candidate.contents, packages), label, dossier)


def _taken(
    arrival: Arrival, number: int, is_published: bool, is_unchanged: bool = False
) -> TakenSkill:
    return TakenSkill(
        name=arrival.copy.name,
        original_name=arrival.label.original_name,
        description=arrival.label.description,
        version=number,
        is_published=is_published,
        is_unchanged=is_unchanged,
        warnings=arrival.dossier.warnings,
        findings=arrival.dossier.report.findings,
    )
