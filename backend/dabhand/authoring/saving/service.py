"""Saving a chat as a draft skill, and checking it."""

import asyncio
from dataclasses import dataclass

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.proof.library import LibraryTests
from dabhand.authoring.saving.building import Built, build
from dabhand.authoring.saving.chat import Chat
from dabhand.authoring.saving.checking import Reproduction, figures_in, with_its_test
from dabhand.authoring.saving.code import CodeReader
from dabhand.authoring.saving.describing import contents_of, proposal_of, title_of
from dabhand.authoring.saving.reading import Chats
from dabhand.authoring.saving.schemas import SavedWorkflow, WorkflowProposal, WorkflowWish
from dabhand.authoring.saving.trials import Trial
from dabhand.documents.readers import Readers
from dabhand.errors import BadInput, Conflict, TooLarge
from dabhand.figures.ledger.service import foundations
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.front_matter.names import standard_name
from dabhand.wording import capital

_NOTE = "Saved from a chat"
_NO_TEST = "Its documents are too large to keep in a skill, so the check cannot be run again."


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
        test = await self.reproduction.test(caller, chat, built)
        files = await self.reproduction.inputs(caller, chat, built)
        contents = contents_of(built, proposal)
        subject = await self.tests.subjects.unsaved(caller, contents)
        trial = Trial(self.tests.proving.bench, caller, subject, files, test)
        faults = await trial.faults()
        sources = (one.source for one in foundations(chat.shown, chat.figures))
        needs_model = bool(faults) and any(one and one.method == "model" for one in sources)
        if needs_model and await trial.bench.models.picked(caller, None):
            faults = await (trial := trial.having(model=True)).faults()
        elif built.months and not faults:
            proposal.warnings[:0] = await trial.doubts(built.months)
        try:
            contents = await asyncio.to_thread(with_its_test, contents, trial.test, files)
        except TooLarge:
            proposal.warnings.append(_NO_TEST)
            if faults:  # With no documents it fails as well, and so still blocks publishing.
                contents = await asyncio.to_thread(with_its_test, contents, trial.test, {})
        version = await self.skills.drafts.save(caller, contents, base=None, note=_NOTE)
        return SavedWorkflow(
            **dict(proposal),
            key=version.key,
            digest=version.digest,
            reproduced=not faults,
            needs_model=needs_model,
            check=trial.verdict(bool(faults), needs_model),
            figures=len(figures_in(test)),
            differences=faults,
        )

    async def _plan(
        self, caller: Caller, run: str, wish: WorkflowWish
    ) -> tuple[Chat, Built, WorkflowProposal]:
        caller.require(Grant.WRITE_SKILLS)
        chat = await self.chats.read(caller, run)
        reader = CodeReader(self.readers, self.reproduction.blobs, chat)
        built = await build(chat, reader, wish.keep)
        if wish.name:
            title = await self._wanted(caller, wish.name)
        else:
            title = await self._free(caller, title_of(chat, built))
        return chat, built, proposal_of(chat, built, standard_name(title), title)

    async def _wanted(self, caller: Caller, given: str) -> str:
        if not (name := standard_name(given)):
            raise BadInput("Give it a name with some letters or digits in it.")
        if await self.skills.shelves.find(caller, name):
            raise Conflict(f"The Library already has a skill called {name}. Choose another name.")
        return capital(name.replace("-", " ")) if given == name else " ".join(given.split())

    async def _free(self, caller: Caller, title: str) -> str:
        number, free = 1, title
        while await self.skills.shelves.find(caller, standard_name(free)):
            free = f"{title} {(number := number + 1)}"
        return free
