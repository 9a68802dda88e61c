"""A person's review of a run: its cases, what they decide, and going on."""

import asyncio
from collections.abc import AsyncIterable

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.turns import Said
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput
from dabhand.figures.review import following
from dabhand.figures.review.bench import Bench
from dabhand.figures.review.decision import Decision
from dabhand.figures.review.matters import matters_of
from dabhand.figures.review.pointing import Pointing
from dabhand.figures.review.schemas import Review, Ruling, SourceLines
from dabhand.figures.review.sitting import Sitting
from dabhand.figures.review.standing import Standings
from dabhand.figures.review.store import ReviewStore
from dabhand.figures.review.supplies import Supplies
from dabhand.figures.review.typed import read_typed
from dabhand.runs.service import Runs


class Reviews:
    def __init__(
        self,
        store: ReviewStore,
        standings: Standings,
        supplies: Supplies,
        runs: Runs,
        files: ConversationFiles,
        readers: Readers,
    ) -> None:
        self._store = store
        self._standings = standings
        self._supplies = supplies
        self._runs = runs
        self._files = files
        self._readers = readers
        self._going_on = asyncio.Lock()

    async def get(self, caller: Caller, run: str) -> Review:
        return (await self._sitting(caller, run)).review

    async def lines(
        self, caller: Caller, run: str, file: str, field: str, start: int | None
    ) -> SourceLines:
        bench = (await self._sitting(caller, run)).bench(file)
        return await self._pointing(bench, field).lines(bench.paper, start)

    async def decide(self, caller: Caller, run: str, ruling: Ruling) -> Review:
        sitting = await self._sitting(caller, run)
        sitting.standing.require_open()
        if ruling.action == "point":
            made = await self._point(caller, sitting, ruling)
        else:
            made = _decisions(sitting, ruling)
        await self._store.add(caller, made)
        return await self.get(caller, run)

    async def supply(
        self, caller: Caller, run: str, of: str, name: str, content: AsyncIterable[bytes], size: int
    ) -> Review:
        sitting = await self._sitting(caller, run)
        sitting.standing.require_open()
        made = await self._supplies.take(caller, sitting.bench(of), name, content, size)
        await self._store.add(caller, made)
        return await self.get(caller, run)

    async def go_on(self, caller: Caller, run: str, time_zone: str | None) -> str:
        """Asking twice gives the same run. What is still open comes back for review."""
        async with self._going_on:
            sitting = await self._sitting(caller, run)
            if sitting.standing.next:
                return sitting.standing.next
            sitting.standing.require_open()
            old, turn = sitting.standing.run, Said(following.message(sitting))
            request = following.request(sitting)
            return await self._runs.start(
                caller, old.conversation, old.kind, request, turn=turn, time_zone=time_zone
            )

    async def _sitting(self, caller: Caller, run: str) -> Sitting:
        standing = await self._standings.of(caller, run)
        piles = await self._store.piles(caller, standing.run.conversation)
        files = await self._files.all(caller, standing.run.conversation)
        matters = matters_of(standing.flags, piles, files)
        hashes = {paper.subject.sha256 for matter in matters for paper in matter.papers}
        decisions = await self._store.about(caller, hashes, run)
        return Sitting(standing, matters, [d for d in decisions if d.at >= standing.ended_at])

    def _pointing(self, bench: Bench, field: str | None) -> Pointing:
        conversation, pile = bench.run.conversation, bench.matter.pile
        return Pointing(self._readers, conversation, pile, bench.field_named(field))

    async def _point(self, caller: Caller, sitting: Sitting, ruling: Ruling) -> list[Decision]:
        if not ruling.at:
            raise BadInput(
                "Say where the value is: its label, or a place such as “table 1, row 2”."
            )
        bench = sitting.bench(ruling.file, ruling.case, "point")
        field, pointing = bench.field_named(ruling.field), self._pointing(bench, ruling.field)
        value = ruling.value
        if value and isinstance(ruling.at, str):
            value = read_typed(value, field)
        pointed = await pointing.point(bench.paper, ruling.at, value)
        picked = bench.about(field, "pick", value=pointed.value)
        if pointed.label is None:
            return [picked]
        label = bench.about(field, "label", text=pointed.label)
        await pointing.spread(label, sitting.matters)
        await self._store.keep(caller, bench.run.conversation, bench.matter.pile, is_fresh=False)
        return [picked, label]


def _decisions(sitting: Sitting, ruling: Ruling) -> list[Decision]:
    is_of_a_value = ruling.action == "accept" and (ruling.field or ruling.value)
    bench = sitting.bench(ruling.file, ruling.case, "correct" if is_of_a_value else ruling.action)
    match ruling.action:
        case "correct":
            return bench.correct(bench.field_named(ruling.field), ruling.value or "")
        case "accept" if is_of_a_value:
            return bench.pick(bench.field_named(ruling.field), ruling.value)
        case "leave_out" if bench.matter.papers:
            return bench.leave_out()
        case "use":
            return bench.use()
        case "add_together":
            left_out = [one.subjects[0] for one in sitting.since if one.kind == "leave_out"]
            return bench.add_together(left_out)
    return bench.accept()
