"""Keeps the Library up with `.agents/skills` and `.claude/skills` in each attached folder."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import BaseModel

from dabhand.accounts.caller import Caller, Grant
from dabhand.documents.drive.attached.setting import HostFolder
from dabhand.errors import BadInput
from dabhand.skills.attached.mirror import WORKSPACE, Mirror
from dabhand.skills.attached.reading import OnDisk, Reader, Sight
from dabhand.skills.attached.watch import Watch
from dabhand.skills.intake.shipment import SkillOrigin
from dabhand.skills.library.history import History
from dabhand.skills.library.published import Published
from dabhand.skills.skill import BrokenSkill, Problem

_PLACES = (".agents/skills", ".claude/skills")
_AWAY = "This attached folder cannot be read, so its skills stay as they were last seen."


class WaitingSkill(BaseModel):
    key: str
    title: str


class Attached:
    def __init__(
        self, hosts: Sequence[HostFolder], home: Path, mirror: Mirror, published: Published
    ) -> None:
        self._mirror = mirror
        self._published = published
        self._watches = {
            one.name: Watch(Reader(one.name, one.location, _PLACES, home), self._follow)
            for one in hosts
        }
        self._turn = asyncio.Lock()
        self._followed: object = None
        self._mirrored: dict[str, OnDisk] = {}
        self._problems: list[Problem] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._follow()  # Those of a folder that was detached go before anything can use them.
        tasks = [asyncio.create_task(watch.keep_looking()) for watch in self._watches.values()]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def catch_up(self) -> None:
        await asyncio.gather(*(watch.catch_up() for watch in self._watches.values()))

    def problems(self, caller: Caller) -> list[Problem]:
        return self._problems if self._concerns(caller) else []

    async def waiting(self, caller: Caller) -> list[WaitingSkill]:
        """Those that this caller could approve, and that nobody has switched off."""
        if not (self._concerns(caller) and Grant.MANAGE_TOOLS in caller.grants):
            return []
        off = (await asyncio.to_thread(self._published.standing, WORKSPACE)).off
        return [
            WaitingSkill(key=one.newest.key, title=one.newest.label.title)
            for name, one in (await self._mirror.histories()).items()
            if one.waiting and ("attached", name) not in off
        ]

    def _concerns(self, caller: Caller) -> bool:
        may_see = caller.workspace == WORKSPACE and Grant.USE_SKILLS in caller.grants
        return may_see and bool(self._watches)

    async def _follow(self) -> None:
        async with self._turn:
            sights = {name: watch.sight for name, watch in self._watches.items()}
            state = sights, [watch.trouble for watch in self._watches.values()]
            if state != self._followed:
                self._problems = await self._mirror_all(sights)
                self._followed = state

    async def _mirror_all(self, sights: dict[str, Sight | None]) -> list[Problem]:
        histories = await self._mirror.histories()
        held = {name for name, one in histories.items() if _is_out_of_sight(one, sights)}
        winners, problems = _winners(sights)
        taken, mirrored = [], {}
        for name, (origin, found) in winners.items():
            try:
                if name not in held and self._mirrored.get(name) is not found:
                    taken.append(await self._mirror.take(origin, found))
            except (BadInput, BrokenSkill) as error:
                problems.append(Problem(file=_file_of(origin), line=1, message=str(error)))
            else:
                mirrored |= {} if name in held else {name: found}
        await self._mirror.admit(taken)
        self._mirrored = mirrored
        for name in histories.keys() - winners.keys() - held:
            await self._mirror.remove(histories[name])
        return [*self._troubles([histories[name] for name in held]), *problems]

    def _troubles(self, held: Sequence[History]) -> list[Problem]:
        folders = {one.newest.label.origin.name for one in held if one.newest.label.origin}
        return [
            Problem(file=name, line=1, message=f"{_AWAY} {trouble}.")
            for name, watch in self._watches.items()
            if name in folders and (trouble := watch.trouble)
        ]


def _winners(
    sights: dict[str, Sight | None],
) -> tuple[dict[str, tuple[SkillOrigin, OnDisk]], list[Problem]]:
    winners: dict[str, tuple[SkillOrigin, OnDisk]] = {}
    problems: list[Problem] = []
    for folder, sight in sights.items():
        problems += sight.broken.values() if sight else ()
        for path, found in sight.skills.items() if sight else ():
            origin = SkillOrigin(kind="folder", name=folder, path=path)
            first, winner = winners.setdefault(found.skill.name, (origin, found))
            # People keep a copy for each agent that they use.
            if (winner.skill.summary, winner.skill.body) != (found.skill.summary, found.skill.body):
                message = f"It is not used, since {_file_of(first)} has its name. Rename one."
                problems.append(Problem(file=_file_of(origin), line=1, message=message))
    return winners, problems


def _is_out_of_sight(history: History, sights: dict[str, Sight | None]) -> bool:
    """Its folder is away, or it is broken for now. It then stays as it was, with its approval."""
    if not (origin := history.newest.label.origin) or origin.name not in sights:
        return False
    sight = sights[origin.name]
    return not sight or any(f"{origin.path}/".startswith(f"{path}/") for path in sight.broken)


def _file_of(origin: SkillOrigin) -> str:
    return f"{origin.name}/{origin.path}/SKILL.md"
