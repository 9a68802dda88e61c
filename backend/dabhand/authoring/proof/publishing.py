"""The one way to publish a draft: through its tests."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import Field

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.proof.library import LibraryTests
from dabhand.authoring.proof.schemas import Proof, Publication, PublicationPlan, TestProgress
from dabhand.authoring.proof.service import suite_of
from dabhand.authoring.proof.subject import Subject, subject_of
from dabhand.errors import BadInput, Conflict
from dabhand.skills.grants import Grants
from dabhand.skills.library.drafts import Drafts
from dabhand.skills.library.shelves import Edition, Opened
from dabhand.storage.rows import now
from dabhand.text import Body

_FRESH = timedelta(minutes=30)


class Publishing(Body):
    digest: str
    """Of the draft that the person was shown."""
    override: str | None = Field(None, max_length=2000)
    """An admin's reason for publishing it although a test fails."""
    accept_dropped: bool = False


@dataclass(frozen=True)
class Publisher:
    tests: LibraryTests
    drafts: Drafts

    async def plan(self, caller: Caller, opened: Opened) -> PublicationPlan:
        draft = opened.require_edition()
        subject, published = await self._subjects(caller, opened)
        return PublicationPlan(
            is_published=draft.version == draft.history.published,
            tests=len((await suite_of(subject)).tests),
            may_touch=subject.may_touch,
            findings=draft.dossier.report.findings,
            warnings=await self.tests.proving.warnings(caller, subject, published),
            can_override=Grant.MANAGE_TOOLS in caller.grants,
            proof=await self._last_try(caller, subject),
        )

    async def publish(
        self, caller: Caller, opened: Opened, wish: Publishing, progress: TestProgress
    ) -> Publication:
        """Its tests have what it is about to be allowed."""
        reason = None if wish.override is None else " ".join(wish.override.split())
        caller.require(Grant.PUBLISH_SKILLS if reason is None else Grant.MANAGE_TOOLS)
        if reason is not None and not any(map(str.isalnum, reason)):
            raise BadInput("Say why it should be published although a test fails.")
        if (draft := opened.require_edition().version).digest != wish.digest:
            raise Conflict(f"{opened.skill.title} has just changed. Look at it again.")
        subject, published = await self._subjects(caller, opened)
        proof = await self._last_try(caller, subject)
        # Whoever answers what they were shown need not wait for it all again.
        if not (proof and (reason if proof.has_failed else proof.dropped and wish.accept_dropped)):
            proof = await self._prove(caller, subject, published, progress)
        if proof.has_failed and not reason:
            return Publication(outcome="blocked", proof=proof)
        if proof.dropped and not (wish.accept_dropped or reason):
            return Publication(outcome="held", proof=proof)
        override = reason if proof.has_failed or proof.dropped else None
        new = await self.drafts.publish(caller, draft.key, wish.digest, override)
        await self.tests.proofs.keep(caller.workspace, new.digest, proof)
        return Publication(
            outcome="published",
            proof=proof,
            number=new.number,
            digest=new.digest,
            version=new.label.version,
        )

    async def objection(self, caller: Caller, new: Edition, grants: Grants) -> str | None:
        """Why an import's new version may not simply be approved. Its tests have these grants."""
        subject, last, published = subject_of(new, grants), new.history.published, None
        # Its author may change their own tests, but not do away with those that were kept here.
        if last and last.label.is_edited:
            published = await self.tests.subjects.approved(caller, new.history, last)
        suite = await suite_of(subject)
        if not (suite.tests or suite.problems or published):
            return None
        proof = await self._prove(caller, subject, published, TestProgress())
        failed = [one for one in (*proof.results, *proof.dropped) if one.outcome == "failed"]
        return f"It fails the test “{failed[0].name}”. {failed[0].reasons[0]}" if failed else None

    async def _prove(
        self, caller: Caller, subject: Subject, published: Subject | None, progress: TestProgress
    ) -> Proof:
        proof = await self.tests.proving.prove(caller, subject, published, progress, keep=True)
        proof.is_for_publishing = True
        await self.tests.keep(caller, subject, proof)
        return proof

    async def _subjects(self, caller: Caller, opened: Opened) -> tuple[Subject, Subject | None]:
        subjects = self.tests.subjects
        subject = await subjects.of(caller, opened, allow=True)
        return subject, await subjects.last_published(caller, opened)

    async def _last_try(self, caller: Caller, subject: Subject) -> Proof | None:
        proof = await self.tests.proofs.of(caller.workspace, subject.copy.digest)
        return proof if proof and proof.is_for_publishing and now() - proof.at < _FRESH else None
