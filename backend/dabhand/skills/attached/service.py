"""Keeps the Library up with `.agents/skills` and `.claude/skills` in each attached folder."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from anyio import move_on_after
from pydantic import BaseModel

from dabhand.accounts.caller import Caller, Grant
from dabhand.documents.drive.attached.setting import HostFolder
from dabhand.errors import BadInput, NeedsOperator
from dabhand.skills.attached.mirror import WORKSPACE, Mirror
from dabhand.skills.attached.reading import OnDisk, Reader, Sight
from dabhand.skills.attached.watch import Watch
from dabhand.skills.intake.shipment import SkillOrigin
from dabhand.skills.library.history import History
from dabhand.skills.library.published import Published
from dabhand.skills.skill import BrokenSkill, Problem

_MOST_DELAY_AT_START_SECONDS = 5.0
_SECONDS_BETWEEN_TRIES = 30.0
_AWAY = "This attached folder cannot be read, so its skills stay as they were last seen."
_UNSCANNED = "New and changed skills in this attached folder cannot be scanned, and so must wait."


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
            one.name: Watch(Reader(one.name, one.location, home), self._follow) for one in hosts
        }
        self._turn = asyncio.Lock()
        self._followed: object = None
        self._try_again_at = math.inf
        self._mirrored: dict[str, OnDisk] = {}
        self._problems: list[Problem] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._follow()  # Those of a folder that was detached go before anything can use them.
        tasks = [asyncio.create_task(watch.keep_looking()) for watch in self._watches.values()]
        try:
            # A command may be all that this process is for, and must see the folder as it is.
            with move_on_after(_MOST_DELAY_AT_START_SECONDS):
                await self.catch_up()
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
            if state != self._followed or time.monotonic() > self._try_again_at:
                self._try_again_at = math.inf
                self._problems = await self._mirror_all(sights)
                self._followed = state

    async def _mirror_all(self, sights: dict[str, Sight | None]) -> list[Problem]:
        histories = await self._mirror.histories()
        held = {name for name, one in histories.items() if _is_out_of_sight(one, sights)}
        winners, problems = _winners(sights)
        taken, mirrored = [], dict[str, OnDisk]()
        for name, (origin, found) in winners.items():
            if name in held:
                continue
            try:
                if self._mirrored.get(name) is not found:
                    taken.append(await self._mirror.take(origin, found))
                mirrored[name] = found
            except (BadInput, BrokenSkill) as error:
                problems.append(Problem(file=_file_of(origin), line=1, message=str(error)))
        await self._mirror.remove([histories[n] for n in histories.keys() - winners.keys() - held])
        try:
            await self._mirror.admit(taken)
            self._mirrored = mirrored
        except NeedsOperator as error:
            self._try_again_at = time.monotonic() + _SECONDS_BETWEEN_TRIES
            for folder in dict.fromkeys(one.origin.name for one in taken):
                problems.append(Problem(file=folder, line=1, message=f"{_UNSCANNED} {error}"))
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
