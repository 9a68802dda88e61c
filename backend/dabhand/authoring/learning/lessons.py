"""Lessons, from the proposal to the click. Nothing but `keep` puts one into effect."""

import asyncio
from dataclasses import dataclass, field

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.learning.context import CONTEXT
from dabhand.authoring.learning.edits import SkillEdit
from dabhand.authoring.learning.effects import Plan, effect_of
from dabhand.authoring.learning.mirror import Mirror
from dabhand.authoring.learning.schemas import Effect, Lesson
from dabhand.authoring.learning.store import LessonStore, Proposal, StoredLesson
from dabhand.authoring.learning.targets import Targets
from dabhand.errors import BadInput, Conflict, NotFound
from dabhand.skills.inspection.scanner import Scanner
from dabhand.skills.library.drafts import require_fit, skill_in
from dabhand.storage.blobs import Blobs

_MOST_WAITING = 50
_MOST_SHOWN = 100


@dataclass(frozen=True)
class Lessons:
    store: LessonStore
    targets: Targets
    mirror: Mirror
    scanner: Scanner
    blobs: Blobs
    deciding: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def propose(self, caller: Caller, proposal: Proposal) -> Lesson:
        workspace, plan = caller.workspace, await self.plan(caller, proposal)
        if await asyncio.to_thread(lambda: plan.changes_nothing):
            raise BadInput(f"That would change nothing: {proposal.name} already says so.")
        effect = await effect_of(plan, self.scanner, workspace)
        async with self.deciding:
            waiting = await self.store.all(workspace, state="waiting")
            earlier = [one for one in waiting if _gives_way(one, proposal)]
            if sum(bool(one.conversation) for one in waiting) - len(earlier) >= _MOST_WAITING:
                raise Conflict(
                    f"{_MOST_WAITING} suggestions are waiting already. The user can keep or "
                    "dismiss them in the Library, under Learned."
                )
            for one in earlier:
                await self.store.change(workspace, one.id, state="overtaken")
            return _shown(await self.store.add(workspace, proposal, effect), effect)

    async def plan(self, caller: Caller, proposal: Proposal) -> Plan:
        target, name = await self.targets.of(caller, proposal), proposal.name
        after = await asyncio.to_thread(proposal.edit.applied, name, target.contents, self.blobs)
        if after and name != CONTEXT:
            after.require_within_limits()
            require_fit(await skill_in(after, name), target.shelf)
        return Plan(name, target, after)

    async def waiting(self, caller: Caller) -> list[Lesson]:
        """A checkout can bring any number, and each has to be scanned."""
        caller.require(Grant.USE_SKILLS)
        lessons = (await self.store.all(caller.workspace, state="waiting"))[:_MOST_SHOWN]
        return [_shown(one, await self._effect(caller, one)) for one in lessons]

    async def get(self, caller: Caller, id: str) -> Lesson:
        caller.require(Grant.USE_SKILLS)
        lesson = await self.store.get(caller.workspace, id)
        return _shown(lesson, await self._effect(caller, lesson))

    async def file(self, caller: Caller, id: str, path: str) -> bytes:
        """As it would be."""
        after = (await self.plan(caller, await self._undecided(caller, id))).after
        if not (after and path in after.files):
            raise NotFound(f"It has no file '{path}'.")
        return await asyncio.to_thread(after.files[path].read)

    async def keep(self, caller: Caller, id: str, digest: str) -> None:
        async with self.deciding:
            await self.mirror.sync(caller.workspace)
            lesson = await self._undecided(caller, id)
            plan = await self.plan(caller, lesson)
            if await asyncio.to_thread(lambda: plan.digest) != digest:
                raise Conflict("Something has changed since this was shown. Look at it again.")
            version = await self.targets.put(caller, plan.target, lesson, plan.after)
            made = {"key": version.key, "digest": version.digest} if version else {}
            await self._close(caller, id, state="kept", **made)

    async def dismiss(self, caller: Caller, id: str) -> None:
        caller.require(Grant.WRITE_SKILLS)
        async with self.deciding:
            await self._undecided(caller, id)
            await self._close(caller, id, state="dismissed")

    async def _close(self, caller: Caller, id: str, **values: str) -> None:
        await self.store.change(caller.workspace, id, decided_by=caller.user, **values)
        await self.mirror.sync(caller.workspace)

    async def _undecided(self, caller: Caller, id: str) -> StoredLesson:
        caller.require(Grant.USE_SKILLS)
        lesson = await self.store.get(caller.workspace, id)
        if lesson.state == "overtaken":
            raise Conflict("A later change has taken this one's place. Look at that instead.")
        if lesson.state != "waiting":
            raise Conflict(f"This has already been {lesson.state}.")
        return lesson

    async def _effect(self, caller: Caller, lesson: StoredLesson) -> Effect:
        """While it waits, on things as they stand now."""
        last = lesson.effect or Effect(kind="new", title=lesson.name)
        if lesson.state != "waiting":
            return last
        try:
            plan = await self.plan(caller, lesson)
        except BadInput as error:
            return last.model_copy(update={"obstacle": str(error)})
        if await asyncio.to_thread(lambda: plan.changes_nothing):
            return last.model_copy(update={"obstacle": "It would no longer change anything."})
        if await asyncio.to_thread(lambda: plan.digest) == last.digest:
            return last
        effect = await effect_of(plan, self.scanner, caller.workspace)
        await self.store.change(caller.workspace, lesson.id, effect=effect.model_dump(mode="json"))
        return effect


def _gives_way(earlier: StoredLesson, later: Proposal) -> bool:
    """To the same again, or to a second try at a new skill in the same conversation."""
    is_new = isinstance(later.edit, SkillEdit) and not later.edit.seen
    is_same = (earlier.edit, earlier.is_draft) == (later.edit, later.is_draft)
    about_the_same = (earlier.name, earlier.conversation) == (later.name, later.conversation)
    return about_the_same and (is_same or is_new)


def _shown(lesson: StoredLesson, effect: Effect) -> Lesson:
    return Lesson(**dict(lesson) | {"effect": effect})
