"""A draft beside the newest version of its skill, and what building it would save."""

import asyncio
import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.blueprint import Blueprint
from dabhand.authoring.wizard.building import Built, built
from dabhand.authoring.wizard.merging import Merged, merged
from dabhand.authoring.wizard.outgrowing import Outgrown
from dabhand.authoring.wizard.reopening import Reopened
from dabhand.authoring.wizard.starts.patterns import pattern_contents
from dabhand.authoring.wizard.store import Draft, Work
from dabhand.conversations.files import ConversationFiles
from dabhand.errors import NotFound
from dabhand.skills.contents import SkillFile
from dabhand.skills.front_matter.names import standard_name
from dabhand.skills.library.shelves import Opened, Shelves
from dabhand.storage.blobs import Blob, Blobs

_ANSWERS = frozenset(Blueprint.model_fields) - {"name"}


@dataclass(frozen=True)
class Plan:
    """Its cached properties block."""

    work: Work
    held: Mapping[str, Blob]
    """The files that the draft holds."""
    opened: Opened | None
    old: Reopened
    pattern: Reopened | None
    blobs: Blobs

    @cached_property
    def theirs(self) -> dict[str, Any]:
        hashes = {path: hashlib.sha256(f.read()).hexdigest() for path, f in self.old.given.items()}
        return _parts(self.old.blueprint) | hashes

    @cached_property
    def ours(self) -> dict[str, Any]:
        hashes = {path: blob.sha256 for path, blob in self.held.items()}
        return _parts(self.work.blueprint.tidied()) | hashes

    @cached_property
    def joined(self) -> Merged:
        """If the skill has been removed, the draft is all that is left of it."""
        theirs = self.ours if self.old.is_blank else self.theirs
        return merged(self.work.basis or _parts(Blueprint()), self.ours, theirs)

    @cached_property
    def blueprint(self) -> Blueprint:
        """An answer that stands is left as it was typed."""
        parts = self.joined.parts
        taken = {key: parts.get(key) for key in _ANSWERS if parts.get(key) != self.ours.get(key)}
        return Blueprint.model_validate(dict(self.work.blueprint) | taken)

    @cached_property
    def given(self) -> dict[str, SkillFile]:
        return {
            path: self._held(path) if digest == self.ours.get(path) else self.old.given[path]
            for path, digest in self.joined.parts.items()
            if path not in _ANSWERS
        }

    @cached_property
    def outgrown(self) -> Outgrown | None:
        """Once it is published, what it took from its pattern is its own."""
        if self.pattern is None or (self.opened and self.opened.entry.is_published):
            return None
        return Outgrown(self.pattern, self.blueprint.tidied(), self.given)

    @property
    def is_retitled(self) -> bool:
        """A name follows its title until the skill is first published, which numbers it."""
        was, now = self.work.named_after, self.work.blueprint.title
        return bool(was) and standard_name(was) != standard_name(now) and not self.old.skill.version

    @property
    def has_changes(self) -> bool:
        return self.joined.parts != self.theirs

    def caught_up(self) -> Work:
        """A clash keeps its old basis, and so stays a clash until someone decides."""
        unsettled = {key: self.work.basis.get(key) for key in self.joined.clashes}
        return self.work.having(blueprint=self.blueprint, basis=self.theirs | unsettled)

    def file_changes(self) -> tuple[dict[str, Blob], list[str]]:
        """What the draft's conversation must gain and lose, to hold `given`."""
        new = (path for path in self.given if self.joined.parts[path] != self.ours.get(path))
        gained = {path: self.blobs.put(self.given[path].read()) for path in new}
        return gained, [path for path in self.held if path not in self.given]

    def built(self, name: str) -> Built:
        old = self.old
        if self.outgrown:
            old = Reopened(self.outgrown.taken_from(old.contents))
        return built(name, self.blueprint.tidied(), self.given, old)

    def _held(self, path: str) -> SkillFile:
        return SkillFile(self.held[path].size, partial(self.blobs.read, self.held[path]))


class Planner:
    def __init__(self, shelves: Shelves, files: ConversationFiles, blobs: Blobs) -> None:
        self._shelves = shelves
        self._files = files
        self._blobs = blobs

    async def plan(self, caller: Caller, draft: Draft) -> Plan:
        work, files = draft.work, await self._files.all(caller, draft.id)
        held = {file.path: file.blob for file in files if materials.in_skill(file.path)}
        opened = await self.newest(caller, work.origin) if work.origin else None
        pattern = Reopened(await pattern_contents(work.pattern)) if work.pattern else None
        old = Reopened(opened.contents) if opened else pattern or Reopened()
        plan = Plan(work, held, opened, old, pattern, self._blobs)
        await asyncio.to_thread(plan.caught_up)  # So that nothing is left to block on.
        return plan

    async def newest(self, caller: Caller, key: str) -> Opened | None:
        with suppress(NotFound):
            opened = await self._shelves.open(caller, key)
            if opened.imported and opened.imported.version != opened.imported.history.newest:
                return await self._shelves.open(caller, key, opened.imported.history.newest.number)
            return opened
        return None

    async def name(self, caller: Caller, plan: Plan) -> str:
        """One that was not typed is made from the title, and is no other skill's."""
        work = plan.work
        if name := standard_name(work.blueprint.name):
            return name
        if work.saved_as and not plan.is_retitled:
            return work.saved_as
        name = stem = standard_name(work.blueprint.title)
        numbers = count(2)
        while name and name != work.saved_as and await self.newest(caller, name):
            name = f"{stem[:58].rstrip('-')}-{next(numbers)}"
        return name


def _parts(blueprint: Blueprint) -> dict[str, Any]:
    answers = blueprint.model_dump(mode="json", exclude={"name"})
    return {key: answer for key, answer in answers.items() if answer is not None}
