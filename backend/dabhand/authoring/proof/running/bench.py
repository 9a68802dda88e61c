"""Running a skill's tests of every kind."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import ScriptTest, TaskTest, TriggerTest
from dabhand.authoring.proof.running.scripts import ScriptTests
from dabhand.authoring.proof.running.tasks import Task, TaskTests
from dabhand.authoring.proof.schemas import TestKind, TestProgress, TestResult
from dabhand.authoring.proof.subject import Subject
from dabhand.authoring.proof.suite import Test, input_files, missing_files
from dabhand.models.service import Models
from dabhand.sandbox.fleet import Fleet
from dabhand.skills.interpreters import runtime_of
from dabhand.skills.routing.service import Router
from dabhand.skills.skill import WORKFLOW_FILE, Problem
from dabhand.text import decode
from dabhand.wording import visible
from dabhand.workflows.checking import Checks
from dabhand.workflows.language.faults import BadWorkflow

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    tasks: TaskTests
    scripts: ScriptTests
    router: Router
    checks: Checks
    models: Models
    fleet: Fleet

    async def problems(self, caller: Caller, subject: Subject) -> list[Problem]:
        """What is wrong with its declaration or its workflow."""
        skill, files, problems = subject.skill, subject.contents.files, []
        if skill.fault:
            problems.append(
                Problem(file="SKILL.md", line=skill.fault.line, message=str(skill.fault))
            )
        if WORKFLOW_FILE not in files:
            return problems
        source = decode(await asyncio.to_thread(files[WORKFLOW_FILE].read))
        async with self.tasks.chats.open(caller, skill.name, subject, TaskTest(), {}) as chat:
            compiler = await self.checks.compiler(caller, source, chat.id)
        try:
            await asyncio.to_thread(compiler, source, skill.name)
        except BadWorkflow as error:
            problems += [
                Problem(file=WORKFLOW_FILE, line=one.line, message=one.message)
                for one in error.faults
            ]
        return problems

    async def run(
        self,
        caller: Caller,
        subject: Subject,
        tests: Mapping[str, Test],
        progress: TestProgress,
        keep: bool = False,
    ) -> list[TestResult]:
        return [
            *await self._triggers(caller, subject, of_kind(tests, TriggerTest), progress),
            *await self.run_tasks(caller, subject, subject, tests, progress, keep),
            *await self._scripts(caller, subject, of_kind(tests, ScriptTest), progress),
        ]

    async def run_tasks(
        self,
        caller: Caller,
        owner: Subject,
        subject: Subject | None,
        tests: Mapping[str, Test],
        progress: TestProgress,
        keep: bool = False,
    ) -> list[TestResult]:
        """The tests and their files are the `owner`'s, whichever version they are run on."""
        results = []
        for key, test in of_kind(tests, TaskTest).items():
            progress.doing = test.title
            results.append(await self._task(caller, key, test, owner, subject, keep))
            progress.done += 1
        return results

    async def _task(
        self,
        caller: Caller,
        key: str,
        test: TaskTest,
        owner: Subject,
        subject: Subject | None,
        keep: bool,
    ) -> TestResult:
        if missing := missing_files(test, owner.contents):
            reasons = [f"It needs the file '{visible(missing[0])}', which the skill does not have."]
            return TestResult(
                key=key, kind="task", name=test.title, outcome="not_run", reasons=reasons
            )
        if _needs_sandbox(test, owner) and (lack := await self._no_sandbox(key, "task", test)):
            return lack
        paths = input_files(test, owner.contents)
        files = {name: owner.contents.files[path] for name, path in paths.items()}
        task, model = Task(key, test, owner.skill.name, files), await self.models.for_caller(caller)
        return await self.tasks.run(caller, task, subject, model, keep)

    async def _triggers(
        self,
        caller: Caller,
        subject: Subject,
        tests: dict[str, TriggerTest],
        progress: TestProgress,
    ) -> list[TestResult]:
        if not tests:
            return []
        progress.doing = "Which requests start it"
        queries = [test.query for test in tests.values()]
        verdicts = await self.router.would_start(caller, subject.skill, queries)
        progress.done += len(tests)
        results = []
        for (key, test), verdict in zip(tests.items(), verdicts, strict=True):
            result = TestResult(key=key, kind="trigger", name=test.title, outcome="passed")
            if verdict.starts != test.should_trigger:
                fault = "It starts the skill." if verdict.starts else "It does not start the skill."
                result.outcome, result.reasons = "failed", [f"{fault} {verdict.why}"]
            results.append(result)
        return results

    async def _scripts(
        self, caller: Caller, subject: Subject, tests: dict[str, ScriptTest], progress: TestProgress
    ) -> list[TestResult]:
        if not tests:
            return []
        results, name = [], subject.skill.name
        async with self.scripts.chats.open(caller, name, subject, TaskTest(), {}) as chat:
            for key, test in tests.items():
                progress.doing = test.title
                lack = await self._no_sandbox(key, "script", test)
                results.append(lack or await self.scripts.run(chat, test, subject))
                progress.done += 1
        return results

    async def _no_sandbox(self, key: str, kind: TestKind, test: Test) -> TestResult | None:
        if not (problem := (await self.fleet.state()).problem):
            return None
        reasons = ["It needs a sandbox, and there is none."]
        return TestResult(
            key=key, kind=kind, name=test.title, outcome="not_run", reasons=reasons, detail=problem
        )


def of_kind(tests: Mapping[str, Test], kind: type[T]) -> dict[str, T]:
    return {key: test for key, test in tests.items() if isinstance(test, kind)}


def _needs_sandbox(test: TaskTest, subject: Subject) -> bool:
    has_scripts = any(map(runtime_of, subject.contents.files))
    return bool(test.files or has_scripts or test.inputs is not None)
