"""A draft beside the current version of its skill, and what building it would save."""

import asyncio
import hashlib
from collections.abc import Mapping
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
from dabhand.skills.contents import SkillFile
from dabhand.skills.front_matter.names import standard_name
from dabhand.skills.library.schemas import LibraryEntry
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
    """Its skill, as the Library has it now."""
    old: Reopened
    """What it builds on: its skill, else that as it was last seen, else its pattern, or nothing."""
    pattern: Reopened | None
    blobs: Blobs

    @cached_property
    def theirs(self) -> dict[str, Any]:
        """The skill's parts: each answer by its key, and each file's hash by its path."""
        hashes = {path: hashlib.sha256(f.read()).hexdigest() for path, f in self.old.given.items()}
        return _parts(self.old.blueprint) | hashes

    @cached_property
    def ours(self) -> dict[str, Any]:
        """The same for the draft."""
        hashes = {path: blob.sha256 for path, blob in self.held.items()}
        return _parts(self.work.blueprint.tidied()) | hashes

    @cached_property
    def joined(self) -> Merged:
        """With nothing to build on, the draft is all that there is."""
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
        if self.pattern is None or self.is_published:
            return None
        return Outgrown(self.pattern, self.blueprint.tidied(), self.given)

    @property
    def is_published(self) -> bool:
        return bool(self.opened and self.opened.entry.is_published)

    @property
    def is_retitled(self) -> bool:
        """A name follows its title until the skill is first published, which numbers it."""
        was, now = self.work.named_after, self.work.blueprint.title
        is_fixed = not was or self.is_published or self.old.skill.version
        return not is_fixed and standard_name(was) != standard_name(now)

    @property
    def has_changes(self) -> bool:
        return self.joined.parts != self.theirs

    def caught_up(self) -> Work:
        """A clash keeps its old basis, and so stays a clash until someone decides."""
        unsettled = {key: self.work.basis.get(key) for key in self.joined.clashes}
        kept = self.opened.edition if self.opened else None
        last_seen = kept.version.digest if kept and kept.is_ours else self.work.last_seen
        return self.work.having(
            blueprint=self.blueprint, basis=self.theirs | unsettled, last_seen=last_seen
        )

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
        listed = await self._shelves.find(caller, work.origin) if work.origin else None
        opened = await self._shelves.open_listed(caller, listed) if listed else None
        pattern = Reopened(await pattern_contents(work.pattern)) if work.pattern else None
        if opened and not opened.is_quarantined:
            old = Reopened(opened.contents)
        elif work.last_seen:
            old = Reopened(await self._shelves.contents_of(caller, work.last_seen))
        else:
            old = pattern or Reopened()
        plan = Plan(work, held, opened, old, pattern, self._blobs)
        await asyncio.to_thread(plan.caught_up)  # So that nothing is left to block on.
        return plan

    async def namesake(self, caller: Caller, key: str) -> LibraryEntry | None:
        listed = await self._shelves.find(caller, key)
        return listed.entry if listed else None

    async def name(self, caller: Caller, plan: Plan) -> str:
        """One that was not typed is made from the title, and is no other skill's."""
        work = plan.work
        if name := standard_name(work.blueprint.name):
            return name
        if work.saved_as and not plan.is_retitled:
            return work.saved_as
        name = stem = standard_name(work.blueprint.title)
        numbers = count(2)
        while name and name != work.saved_as and await self.namesake(caller, name):
            name = f"{stem[:58].rstrip('-')}-{next(numbers)}"
        return name


def _parts(blueprint: Blueprint) -> dict[str, Any]:
    answers = blueprint.model_dump(mode="json", exclude={"name"})
    return {key: answer for key, answer in answers.items() if answer is not None}
