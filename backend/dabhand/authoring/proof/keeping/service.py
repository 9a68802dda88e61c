"""Adding a trial to a skill's tests, with copies of the files that it read."""

import asyncio
from dataclasses import dataclass
from functools import partial
from itertools import count
from posixpath import basename

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import TaskTest
from dabhand.authoring.proof.judging.evidence import Evidence, Gatherer
from dabhand.authoring.proof.keeping.expecting import expecting
from dabhand.authoring.proof.keeping.trials import Trials
from dabhand.authoring.proof.suite import (
    INPUTS,
    input_files,
    read_suite,
    with_task_test,
    without_test,
)
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import DRIVE, is_within, on_drive
from dabhand.documents.drive import Drive
from dabhand.errors import BadInput, NotFound
from dabhand.runs.schemas import Run
from dabhand.runs.service import Runs
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.skill import Skill
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import threaded


@dataclass(frozen=True)
class Keeper:
    trials: Trials
    runs: Runs
    gatherer: Gatherer
    files: ConversationFiles
    drive: Drive
    blobs: Blobs

    async def with_run(self, caller: Caller, skill: Skill, contents: Contents, id: str) -> Contents:
        """It takes the place of any that was kept from a trial on the very same inputs."""
        run = await self._ended_well(caller, id)
        test = await self.trials.of_run(caller, id, skill)
        inputs = await self._inputs(caller, run.conversation, skill, test)
        # One that the test's drive holds from the start would not show as saved there.
        saved = [file for file in await self._saved_by(caller, run) if file.path not in inputs]
        evidence = _good(await self.gatherer.of_run(caller, run, saved))
        return await self._with(contents, await expecting(test, evidence), inputs)

    async def with_call(
        self, caller: Caller, skill: Skill, contents: Contents, conversation: str
    ) -> Contents:
        """The same, for the latest call of the skill's tool in a conversation."""
        test, result = await self.trials.of_call(caller, conversation, skill)
        evidence = _good(await self.gatherer.of_result(caller, conversation, result))
        inputs = await self._inputs(caller, conversation, skill, test)
        return await self._with(contents, await expecting(test, evidence), inputs)

    async def with_new_result(
        self, caller: Caller, contents: Contents, key: str, id: str
    ) -> Contents:
        """The test now expects what that run of it produced."""
        old = (await asyncio.to_thread(read_suite, contents)).tests.get(key)
        if not (isinstance(old, TaskTest) and old.from_trial):
            raise NotFound("The skill has no such test from a trial. Change it in the editor.")
        run = await self._ended_well(caller, id)
        if not await self.trials.is_of_a_test(caller, id):
            raise BadInput("That is not a run of the test. Run the tests, then accept its result.")
        files = await self.files.all(caller, run.conversation)
        saved = [file for file in files if file.origin == "made" and is_within(file.path, DRIVE)]
        evidence = _good(await self.gatherer.of_run(caller, run, saved))
        new = await expecting(old.model_copy(update={"assertions": []}), evidence)
        return await asyncio.to_thread(lambda: without_test(with_task_test(contents, new), key))

    async def _ended_well(self, caller: Caller, id: str) -> Run:
        if (run := await self.runs.get(caller, id)).status not in ("done", "review"):
            raise BadInput("Only a run that has ended well can be kept as a test. Try it again.")
        return run

    async def _saved_by(self, caller: Caller, run: Run) -> list[File]:
        """What it put on the drive, without what else lies in a folder that it saved."""
        places = await self.trials.places_saved(caller, run.id)
        copies = await self.drive.copies(caller, places) if places else {}
        names = {basename(file.path) for file in await self.files.all(caller, run.conversation)}
        return [
            File(f"{DRIVE}/{path}", blob, "made")
            for path, blob in copies.items()
            if path in places or basename(path) in names
        ]

    async def _inputs(
        self, caller: Caller, conversation: str, skill: Skill, test: TaskTest
    ) -> dict[str, Blob]:
        """What was attached, and all that it could have read on the drive."""
        lent = [on_drive(folder) for folder in skill.declared.capabilities.drive.read]
        copies = await self.drive.copies(caller, lent) if lent else {}
        inputs = {f"{DRIVE}/{path}": blob for path, blob in copies.items()}
        for file in await self.files.all(caller, conversation):
            is_given = file.path in test.files or test.arguments is not None
            if file.origin == "drive" or (file.origin == "upload" and is_given):
                inputs[file.path] = file.blob
        if gone := set(test.files) - inputs.keys():
            raise BadInput(f"'{min(gone)}' has been changed or removed since. Try it once more.")
        return inputs

    @threaded
    def _with(self, contents: Contents, test: TaskTest, inputs: dict[str, Blob]) -> Contents:
        files = {p: SkillFile(b.size, partial(self.blobs.read, b)) for p, b in inputs.items()}
        if not (test.checks or test.sentences):
            raise BadInput("That run produced nothing to check, so it would make no test.")
        for key, old in reversed(read_suite(contents).tests.items()):
            if isinstance(old, TaskTest) and _asks_the_same(old, contents, test, files):
                contents = without_test(contents, key)
        folders = (f"{INPUTS}/{number}" for number in count(1))
        folder = next(one for one in folders if not any(is_within(p, one) for p in contents.files))
        tops = sorted({f"{folder}/{path.partition('/')[0]}" for path in files})
        contents = contents.changed({f"{folder}/{path}": file for path, file in files.items()})
        return with_task_test(contents, test.model_copy(update={"files": tops}))


def _good(evidence: Evidence) -> Evidence:
    if evidence.error:
        raise BadInput("That run failed, so it cannot be kept as a test. Mend it, and try again.")
    return evidence


def _asks_the_same(
    old: TaskTest, contents: Contents, new: TaskTest, files: dict[str, SkillFile]
) -> bool:
    asked = {"inputs", "arguments", "from_trial", *(["prompt"] * new.is_for_the_agent)}
    paths = input_files(old, contents)
    return (
        old.model_dump(include=asked) == new.model_dump(include=asked)
        and paths.keys() == files.keys()
        and all(contents.files[path].read() == files[name].read() for name, path in paths.items())
    )
