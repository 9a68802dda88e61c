"""What is put to the test: one copy of a skill, with what it is allowed there."""

import asyncio
from dataclasses import dataclass, replace

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.proof.suite import is_for_tests
from dabhand.errors import Conflict
from dabhand.skills.contents import Contents
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.exporting import listed_packages
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.grants import Grants
from dabhand.skills.intake.shipment import Candidate
from dabhand.skills.library.drafts import skill_in
from dabhand.skills.library.history import History, Version
from dabhand.skills.library.shelves import Edition, Opened
from dabhand.skills.packages.needs import Package
from dabhand.skills.skill import Skill
from dabhand.storage.database import threaded


@dataclass(frozen=True)
class Subject:
    skill: Skill
    contents: Contents
    copy: SnapshotRow
    grants: Grants | None = None
    """None for a skill in a folder, which has all that it declares or does not run."""
    packages: tuple[Package, ...] | None = None

    @property
    def may_touch(self) -> list[str]:
        if not self.grants:
            return self.skill.declared.asks
        declared = self.grants.applied_to(self.skill).declared
        if not self.grants.runtime:
            declared = declared.model_copy(update={"runtime_type": "prompt"})
        return declared.asks + ["Give its instructions to every chat"] * self.grants.always_apply

    @property
    def withheld(self) -> list[str]:
        return [ask for ask in self.skill.declared.asks if ask not in self.may_touch]


class Subjects:
    def __init__(self, skills: SkillsFeature) -> None:
        self._skills = skills

    async def of(self, caller: Caller, opened: Opened, allow: bool = False) -> Subject:
        """`allow` gives a draft what it would have once published."""
        if not (one := opened.edition):
            return await self._copied(opened.skill, opened.contents)
        if hindrance := hindrance_of(opened):
            raise Conflict(hindrance)
        if not (grants := one.version.grants):
            grants = self._skills.drafts.grants_for(caller, one) if allow else Grants()
        return subject_of(one, grants)

    async def brought(self, caller: Caller, candidate: Candidate, allow: bool) -> Subject:
        """It is not imported. Its packages are installed as an import's are, on an admin's word."""
        caller.require(Grant.MANAGE_TOOLS)
        skill, contents = candidate.skill, candidate.contents
        report = await self._skills.drafts.scan(caller, contents)
        packages = await asyncio.to_thread(listed_packages, contents, report.needs.packages)
        grants = Grants.asked_by(skill) if allow else Grants()
        return await self._copied(skill, contents, grants, packages)

    async def unsaved(self, caller: Caller, contents: Contents) -> Subject:
        """It is allowed nothing."""
        caller.require(Grant.WRITE_SKILLS)
        return await self._copied(await skill_in(contents), contents, Grants(), ())

    async def last_published(self, caller: Caller, opened: Opened) -> Subject | None:
        """The one before it, if it is itself published."""
        if not (one := opened.edition):
            return None
        earlier = [
            (version.approved_at, version)
            for version in one.history.versions
            if version.approved_at
            and not (one.version.approved_at and version.approved_at >= one.version.approved_at)
        ]
        if not earlier:
            return None
        _, last = max(earlier, key=lambda pair: pair[0])
        return await self.approved(caller, one.history, last)

    async def approved(self, caller: Caller, history: History, version: Version) -> Subject:
        one = await self._skills.shelves.version(caller, history, version)
        return subject_of(one, version.grants)

    async def in_use(self, caller: Caller, name: str) -> Subject | None:
        service = self._skills.service
        if not (found := (await service.catalogue(caller)).skills.get(name)):
            return None
        snapshot = await service.as_it_is(caller, found)
        packages = snapshot.packages if snapshot.grants else None
        return await self._copied(snapshot.skill, snapshot.contents, snapshot.grants, packages)

    async def with_tests_of(self, subject: Subject, other: Subject) -> Subject:
        """In place of its own, since a new conftest.py can change what an old test says."""
        rest = {p: file for p, file in subject.contents.files.items() if not is_for_tests(p)}
        tests = {p: file for p, file in other.contents.files.items() if is_for_tests(p)}
        contents = replace(subject.contents, files=rest | tests)
        return await self._copied(subject.skill, contents, subject.grants, subject.packages)

    @threaded
    def _copied(
        self,
        skill: Skill,
        contents: Contents,
        grants: Grants | None = None,
        packages: tuple[Package, ...] | None = None,
    ) -> Subject:
        """Its files are read from the copy, since a folder may change under a test."""
        copy = self._skills.copies.make(skill, contents, packages)
        return Subject(skill, self._skills.copies.open(copy).contents, copy, grants, packages)


def hindrance_of(opened: Opened) -> str | None:
    if (one := opened.edition) and not (one.version.grants or one.is_ours):
        return f"{opened.skill.title} is waiting for approval. Its tests can be run after that."
    return None


def subject_of(one: Edition, grants: Grants | None) -> Subject:
    snapshot = one.snapshot
    return Subject(snapshot.skill, snapshot.contents, one.copy, grants, snapshot.packages)
