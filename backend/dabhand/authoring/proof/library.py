"""The tests of the Library's skills: listing them, and running them with the results kept."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.proof.cases import ScriptTest, TaskTest
from dabhand.authoring.proof.judging.checks import in_words
from dabhand.authoring.proof.schemas import (
    NamedProof,
    Proof,
    SkillTests,
    TestEntry,
    TestProgress,
)
from dabhand.authoring.proof.service import Proving, result_of
from dabhand.authoring.proof.store import Proofs
from dabhand.authoring.proof.subject import Subject, Subjects, hindrance_of
from dabhand.authoring.proof.suite import Test, read_suite
from dabhand.conversations.service import Conversations
from dabhand.errors import NotFound
from dabhand.skills.intake.shipment import Candidate
from dabhand.skills.library.shelves import Opened


@dataclass(frozen=True)
class LibraryTests:
    subjects: Subjects
    proving: Proving
    proofs: Proofs
    conversations: Conversations

    async def listed(self, caller: Caller, opened: Opened) -> SkillTests:
        suite = await asyncio.to_thread(read_suite, opened.contents)
        hindrance, one = hindrance_of(opened), opened.edition
        subject = None if hindrance else await self.subjects.of(caller, opened)
        is_newest = one and one.version == one.history.newest and opened.shelf != "attached"
        is_draft = one and not one.version.grants
        return SkillTests(
            base=one.version.digest if one and is_newest and subject else None,
            tests=[_entry(key, test) for key, test in suite.tests.items()],
            problems=list(map(result_of, suite.problems)),
            proof=subject and await self.proofs.of(caller.workspace, subject.copy.digest),
            hindrance=hindrance,
            withheld=subject.withheld if subject and is_draft else [],
        )

    async def run(
        self, caller: Caller, opened: Opened, progress: TestProgress, *, allow: bool, compare: bool
    ) -> NamedProof:
        caller.require(Grant.WRITE_SKILLS)
        subject = await self.subjects.of(caller, opened, allow)
        last = await self.subjects.last_published(caller, opened)
        is_draft = opened.edition and not opened.edition.version.approved_at
        proof = await self.proving.prove(
            caller, subject, last if is_draft else None, progress, keep=True
        )
        if compare:
            if is_draft and not last:
                last = await self.subjects.in_use(caller, subject.skill.name)
            proof.comparison = await self.proving.compare(caller, subject, proof, last, progress)
        await self.keep(caller, subject, proof)
        return NamedProof(name=subject.skill.name, path=opened.entry.key, **dict(proof))

    async def run_brought(
        self, caller: Caller, one: Candidate, progress: TestProgress, *, allow: bool, compare: bool
    ) -> NamedProof:
        """Nothing of it enters the Library."""
        subject = await self.subjects.brought(caller, one, allow)
        proof = await self.proving.prove(caller, subject, None, progress, keep=False)
        if compare:
            last = await self.subjects.in_use(caller, one.skill.name)
            proof.comparison = await self.proving.compare(caller, subject, proof, last, progress)
        return NamedProof(name=one.skill.name, path=one.path, **dict(proof))

    async def keep(self, caller: Caller, subject: Subject, proof: Proof) -> None:
        """The chats of the results that it replaces go with them."""
        earlier = await self.proofs.of(caller.workspace, subject.copy.digest)
        await self.proofs.keep(caller.workspace, subject.copy.digest, proof)
        for result in earlier.results if earlier else ():
            with suppress(NotFound):
                if result.conversation:
                    await self.conversations.delete(caller, result.conversation)


def _entry(key: str, test: Test) -> TestEntry:
    if isinstance(test, TaskTest):
        checks = [*map(in_words, test.checks), *test.sentences]
        return TestEntry(key=key, kind="task", name=test.title, checks=checks)
    kind = "script" if isinstance(test, ScriptTest) else "trigger"
    return TestEntry(key=key, kind=kind, name=test.title)
