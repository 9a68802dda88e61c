"""Saving a chat as a draft skill, and checking it."""

import asyncio
from dataclasses import dataclass
from itertools import count

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.proof.cases import TaskTest
from dabhand.authoring.proof.library import LibraryTests
from dabhand.authoring.proof.running.tasks import Task
from dabhand.authoring.proof.schemas import TestProgress, TestResult
from dabhand.authoring.proof.suite import INPUTS, with_task_test
from dabhand.authoring.saving.building import Built, build
from dabhand.authoring.saving.chat import Chat
from dabhand.authoring.saving.checking import Reproduction, figures_in
from dabhand.authoring.saving.code import CodeReader
from dabhand.authoring.saving.describing import contents_of, proposal_of, title_of
from dabhand.authoring.saving.draft import MONTH
from dabhand.authoring.saving.period import in_words
from dabhand.authoring.saving.reading import Chats
from dabhand.authoring.saving.schemas import SavedWorkflow, WorkflowProposal, WorkflowWish
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput, Conflict
from dabhand.figures.ledger.service import foundations
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.front_matter.names import standard_name
from dabhand.skills.library.history import Version
from dabhand.wording import capital, counted
from dabhand_kit.saved.calendar import month_at
from dabhand_kit.saved.months import Months


@dataclass(frozen=True)
class Saving:
    chats: Chats
    reproduction: Reproduction
    readers: Readers
    skills: SkillsFeature
    tests: LibraryTests

    async def propose(self, caller: Caller, run: str) -> WorkflowProposal:
        return (await self._plan(caller, run, WorkflowWish()))[2]

    async def save(self, caller: Caller, run: str, wish: WorkflowWish) -> SavedWorkflow:
        """A draft that fails its check is kept, to be mended. Its test stops it being published."""
        chat, built, proposal = await self._plan(caller, run, wish)
        test, files = (
            await self.reproduction.test(caller, chat, built),
            await self.reproduction.inputs(caller, chat, built),
        )
        contents = contents_of(built, proposal).changed(
            {f"{INPUTS}/1/{p}": f for p, f in files.items()}
        )
        test = test.model_copy(
            update={"files": sorted({f"{INPUTS}/1/{p.partition('/')[0]}" for p in files})}
        )
        version, faults = await self._try(caller, contents, test, None)
        read = foundations(chat.shown, chat.figures)
        needs_model = bool(faults) and any(
            one.source and one.source.method == "model" for one in read
        )
        if with_model := needs_model and await self.tests.proving.bench.models.picked(caller, None):
            test = test.model_copy(update={"model": True})
            version, faults = await self._try(caller, contents, test, version)
        if not faults and built.months and not with_model:
            proposal.warnings[:0] = await self._another_month(
                caller, version, test, files, built.months
            )
        compared = len(figures_in(test))
        return SavedWorkflow(
            **dict(proposal),
            key=version.key,
            digest=version.digest,
            needs_model=needs_model,
            reproduced=not faults,
            check=_verdict(compared, bool(faults), needs_model, bool(with_model)),
            figures=compared,
            differences=faults,
        )

    async def _plan(
        self, caller: Caller, run: str, wish: WorkflowWish
    ) -> tuple[Chat, Built, WorkflowProposal]:
        caller.require(Grant.WRITE_SKILLS)
        chat = await self.chats.read(caller, run)
        built = await build(
            chat, CodeReader(self.readers, self.reproduction.blobs, chat), wish.keep
        )
        title = await (
            self._wanted(caller, wish.name)
            if wish.name
            else self._free(caller, title_of(chat, built))
        )
        return chat, built, proposal_of(chat, built, standard_name(title), title)

    async def _wanted(self, caller: Caller, given: str) -> str:
        if not (name := standard_name(given)):
            raise BadInput("Give it a name with some letters or digits in it.")
        if await self.skills.shelves.find(caller, name):
            raise Conflict(f"The Library already has a skill called {name}. Choose another name.")
        return capital(name.replace("-", " ")) if given == name else " ".join(given.split())

    async def _free(self, caller: Caller, title: str) -> str:
        titles = (title if n == 1 else f"{title} {n}" for n in count(1))
        while not standard_name(one := next(titles)) or await self.skills.shelves.find(
            caller, standard_name(one)
        ):
            continue
        return one

    async def _try(
        self, caller: Caller, contents: Contents, test: TaskTest, last: Version | None
    ) -> tuple[Version, list[str]]:
        """Saves it with that test, and says why it does not pass."""
        contents = await asyncio.to_thread(with_task_test, contents, test)
        base, note = last.digest if last else None, "Saved from a chat"
        version = await self.skills.drafts.save(caller, contents, base=base, note=note)
        opened = await self.skills.shelves.open(caller, version.key)
        proof = await self.tests.run(caller, opened, TestProgress(), allow=False, compare=False)
        return version, [
            reason for one in proof.results if one.outcome != "passed" for reason in one.reasons
        ]

    async def _another_month(
        self,
        caller: Caller,
        version: Version,
        test: TaskTest,
        files: dict[str, SkillFile],
        months: Months,
    ) -> list[str]:
        """If the month before gives the very same figures, the month is still fixed somewhere."""
        before = Months(month_at(months.index - 1), months.today)
        inputs = {**(test.inputs or {}), MONTH: before.month}
        other = test.model_copy(update={"inputs": inputs, "checks": figures_in(test)})
        subject = await self.tests.subjects.of(
            caller, await self.skills.shelves.open(caller, version.key)
        )
        task = Task("", other, version.name, files)
        result: TestResult = await self.tests.proving.bench.tasks.run(
            caller, task, subject, None, keep=False
        )
        return [
            f"On these documents it gives the same figures for {in_words(before)} as for "
            f"{in_words(months)}. The month does not choose what is counted, so give it only the "
            "documents of the month that you want."
        ] * (result.outcome == "passed")


def _verdict(figures: int, has_failed: bool, needs_model: bool, had_model: bool) -> str:
    how = "with no model"
    if had_model:
        how = "with a model reading them, since rules alone could not"
    ran = f"It was run on the chat's own documents and date, {how}"
    if not has_failed:
        same = (
            f"gave the same {counted(figures, 'figure')}"
            if figures
            else "made its file, which has no figures to compare"
        )
        return f"{ran}, and {same}."
    why = " The chat had a model read them, and rules alone cannot. Connect one, and save again."
    return f"{ran}, and did not give the chat's figures.{why * (needs_model and not had_model)}"
