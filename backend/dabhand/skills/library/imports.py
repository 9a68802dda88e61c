"""Importing: a shipment is offered, a person picks from it, and those skills are quarantined."""

import asyncio
from collections.abc import AsyncIterable, Sequence
from dataclasses import replace

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, DabhandError, NotFound
from dabhand.skills.intake.service import Intake
from dabhand.skills.intake.shipment import Candidate, Refused
from dabhand.skills.library.clashes import Names, Place
from dabhand.skills.library.desk import Desk, Waiting
from dabhand.skills.library.history import Label
from dabhand.skills.library.offers import Clash, Offer, OfferedSkill, Picks, Taken
from dabhand.skills.library.quarantine import Quarantine
from dabhand.skills.library.store import Versions
from dabhand.skills.service import Skills


class Imports:
    def __init__(
        self, intake: Intake, desk: Desk, skills: Skills, versions: Versions, quarantine: Quarantine
    ) -> None:
        self._intake = intake
        self._desk = desk
        self._skills = skills
        self._versions = versions
        self._quarantine = quarantine
        self._taking = asyncio.Lock()  # Or two imports could each find one name free.

    async def receive(
        self, caller: Caller, name: str, content: AsyncIterable[bytes], stated_size: int
    ) -> Offer:
        caller.require(Grant.IMPORT_SKILLS)
        shipment = await self._intake.receive(name, content, stated_size)
        return await self._offer(Waiting(caller, shipment))

    async def fetch(self, caller: Caller, address: str) -> Offer:
        caller.require(Grant.IMPORT_SKILLS)
        return await self._offer(Waiting(caller, await self._intake.fetch(caller, address)))

    async def fetch_again(self, caller: Caller, name: str, label: Label) -> Offer:
        """Only that skill is offered."""
        caller.require(Grant.IMPORT_SKILLS)
        origin, called = label.origin, label.original_name or name
        if not origin:
            raise BadInput(f"{name} was written here, so there is nowhere to fetch it from.")
        if origin.kind == "folder":
            raise BadInput(f"{name} is kept in the attached folder {origin.name}, and follows it.")
        if origin.kind == "file":
            raise BadInput(f"{name} came from the file {origin.name}. Import the newer file.")
        shipment = await self._intake.fetch(caller, origin.name)
        namesakes = [one for one in shipment.candidates if one.skill.name == called]
        if same := [one for one in namesakes if one.origin.path == origin.path] or namesakes:
            alone = replace(shipment, candidates=[replace(same[0], wanted=True)], refused=[])
            return await self._offer(Waiting(caller, alone, updating=name))
        shipment.close()
        broken = [one.reason for one in shipment.refused if f"{origin.path}/" in one.path]
        raise NotFound(" ".join([f"{origin.name} no longer has a skill {called}.", *broken[:1]]))

    async def take(self, caller: Caller, id: str, picks: Picks) -> Taken:
        if picks.approve:
            caller.require(Grant.MANAGE_TOOLS)
        with self._desk.using(caller, id) as waiting:
            taken = Taken(imported=[], refused=list(waiting.shipment.refused), skipped=[])
            async with self._taking:
                placed = await self._place(waiting, picks, taken)
                await self._admit(waiting, placed, picks.approve, taken)
        self._desk.finish(caller, id, taken)
        return taken

    async def _admit(
        self, waiting: Waiting, placed: list[tuple[Candidate, Place]], approve: bool, taken: Taken
    ) -> None:
        waiting.progress.total = len(placed)
        try:
            async for admitted in self._quarantine.admit(waiting.caller, placed, approve):
                taken.imported += admitted
                waiting.progress.done += len(admitted)
        except DabhandError as error:
            if not taken.imported:
                raise
            # Those that came before are kept, so the answer must name them.
            rest = placed[len(taken.imported) :]
            taken.refused += [Refused(path=one.path, reason=str(error)) for one, _ in rest]

    async def _place(
        self, waiting: Waiting, picks: Picks, taken: Taken
    ) -> list[tuple[Candidate, Place]]:
        shipment = waiting.shipment
        by_path = {one.path: one for one in shipment.candidates}
        if unknown := [pick.path for pick in picks.picks if pick.path not in by_path]:
            raise NotFound(f"{shipment.name} has no skill at {unknown[0]}.")
        chosen = {pick.path: (by_path[pick.path], pick) for pick in picks.picks}.values()
        names, placed = await self._names(waiting, [candidate for candidate, _ in chosen]), []
        for candidate, pick in chosen:
            try:
                if place := names.settle(candidate, pick):
                    placed.append((candidate, place))
                else:
                    taken.skipped.append(candidate.skill.name)
            except BadInput as error:
                taken.refused.append(Refused(path=candidate.path, reason=str(error)))
        return placed

    async def _offer(self, waiting: Waiting) -> Offer:
        id, shipment = self._desk.put(waiting), waiting.shipment
        names = await self._names(waiting, shipment.candidates)
        return Offer(
            id=id,
            name=shipment.name,
            skills=[_offered(one, names.offer(one)) for one in shipment.candidates],
            refused=shipment.refused,
            notes=shipment.notes,
        )

    async def _names(self, waiting: Waiting, candidates: Sequence[Candidate]) -> Names:
        own = await asyncio.to_thread(self._skills.own)
        library = await self._versions.histories(waiting.caller.workspace)
        bundled = self._skills.bundled()
        return Names(bundled.skills, own.skills, library, candidates, waiting.updating)


def _offered(candidate: Candidate, clash: Clash | None) -> OfferedSkill:
    skill, files = candidate.skill, candidate.contents.files
    return OfferedSkill(
        path=candidate.path,
        name=skill.name,
        title=skill.title,
        description=skill.description,
        warnings=candidate.warnings,
        files=len(files),
        size=sum(file.size for file in files.values()),
        plugin=candidate.plugin.name if candidate.plugin else None,
        wanted=candidate.wanted,
        clash=clash,
    )
