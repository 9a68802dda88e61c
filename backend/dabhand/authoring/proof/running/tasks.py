"""Running one task test: by its workflow, as a call of its tool, or by the agent."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from posixpath import splitext

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import Check, HasText, MakesFile, OutputIs, TaskTest
from dabhand.authoring.proof.judging.checks import faults_of
from dabhand.authoring.proof.judging.evidence import Evidence, Gatherer
from dabhand.authoring.proof.judging.judge import judged_faults
from dabhand.authoring.proof.running.chats import TIME_ZONE, TestChat, TestChats
from dabhand.authoring.proof.schemas import NO_MODEL, TestResult
from dabhand.authoring.proof.subject import Subject
from dabhand.errors import BadInput, DabhandError
from dabhand.figures.handing.checked import Checked
from dabhand.models.model import Model
from dabhand.runs.schemas import Run
from dabhand.skills.contents import SkillFile
from dabhand.tools.direct import DirectCalls
from dabhand.workflows.forms import FilledForm
from dabhand.workflows.service import Workflows

_MOST_REASONS = 5


@dataclass(frozen=True)
class Task:
    key: str
    test: TaskTest
    skill: str
    files: Mapping[str, SkillFile]


@dataclass(frozen=True)
class TaskTests:
    chats: TestChats
    workflows: Workflows
    gatherer: Gatherer

    async def run(
        self, caller: Caller, task: Task, subject: Subject | None, model: Model | None, keep: bool
    ) -> TestResult:
        """`keep` keeps its chat if it fails, for a person to look at."""
        test = task.test if subject else _for_no_skill(task.test)
        result = TestResult(key=task.key, kind="task", name=test.title, outcome="not_run")
        if hindrance := _hindrance(test, model):
            return result.ending("not_run", hindrance)
        async with self.chats.open(caller, task.skill, subject, test, task.files) as chat:
            began, run, error = time.monotonic(), None, None
            try:
                run, evidence = await self._carry_out(chat, test, subject)
                result.seconds, error = round(time.monotonic() - began, 2), evidence.error
                faults = await faults_of(test.checks, evidence)
                if model and test.sentences and not faults:
                    given = await self.gatherer.given(chat.caller, chat.id)
                    faults = await judged_faults(model, test, evidence, given)
            except DabhandError as failure:
                faults = [str(failure)]
            result.tokens = run.input_tokens + run.output_tokens if run else 0
            # Even a test that expects an error must not pass by being refused something.
            is_in_doubt = faults or error or chat.stand_in.refused
            if is_in_doubt and (hindrance := await self.chats.hindrance(chat, subject)):
                return result.ending("not_run", hindrance)
            if faults and keep and run:
                await self.chats.keep(chat)
                result.conversation = chat.id
                result.run = run.id if test.from_trial and not error else None
        if faults:
            return result.ending("failed", *_first_few(faults))
        if test.sentences and not model:
            return result.ending("not_run", NO_MODEL, "The checks that need no model hold.")
        return result.ending("passed")

    async def _carry_out(
        self, chat: TestChat, test: TaskTest, subject: Subject | None
    ) -> tuple[Run | None, Evidence]:
        try:
            started = await self._start(chat, test, subject)
        except BadInput as refusal:
            return None, Evidence(str(refusal), "", None, [], [], Checked())
        run = await self.chats.ended(chat, started)
        return run, await self.gatherer.of_run(chat.caller, run, await self.chats.saved(chat))

    async def _start(self, chat: TestChat, test: TaskTest, subject: Subject | None) -> str:
        if not subject or test.is_for_the_agent:
            is_hidden = subject and not subject.skill.model_may_pick
            text = f"/{subject.skill.name} {test.prompt}" if subject and is_hidden else test.prompt
            return await self.chats.start(chat, "chat", {"text": text}, text)
        skill = subject.skill
        if test.inputs is not None:
            use_model = test.model is not False
            form = FilledForm(
                skill=skill.name, inputs=test.inputs, time_zone=TIME_ZONE, use_model=use_model
            )
            return await self.workflows.start(chat.caller, chat.id, form)
        if not skill.declared.is_tool:
            raise DabhandError(f"The test gives it arguments, and {skill.title} takes none.")
        call = {"tool": skill.tool_name, "arguments": test.arguments}
        return await self.chats.start(chat, DirectCalls.kind, call, test.title)


def _hindrance(test: TaskTest, model: Model | None) -> str | None:
    if not (test.checks or test.sentences):
        return "It has nothing to check. Say what it should produce."
    if test.is_for_the_agent and not test.prompt:
        return "It has no request to give the agent."
    if not model and (test.is_for_the_agent or test.model or not test.checks):
        return NO_MODEL
    return None


def _for_no_skill(test: TaskTest) -> TaskTest:
    checks = list(_of_any_agent(test.checks))
    return test.model_copy(update={"inputs": None, "arguments": None, "checks": checks})


def _of_any_agent(checks: Sequence[Check]) -> Iterator[Check]:
    """Without the skill, no one could know what its outputs and its files are called."""
    for check in checks:
        if isinstance(check, MakesFile):
            yield MakesFile(name=f"*{splitext(check.name)[1]}")
        elif isinstance(check, OutputIs):
            if isinstance(value := check.equals, str) and value.strip():
                yield HasText(text=value.strip()[:300])
            elif type(value) in (int, float):
                yield HasText(text=f"{value:,}")
        elif file := getattr(check, "file", None):
            yield check.model_copy(update={"file": f"*{splitext(file)[1]}"})
        else:
            yield check


def _first_few(faults: list[str]) -> list[str]:
    rest = len(faults) - _MOST_REASONS
    return [*faults[:_MOST_REASONS], f"{rest:,} more things differ."] if rest > 1 else faults
