"""Putting a version to the test: all its tests, those that it dropped, and a comparison."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import ScriptTest, TaskTest
from dabhand.authoring.proof.running.bench import Bench, of_kind
from dabhand.authoring.proof.schemas import Proof, Score, TestProgress, TestResult
from dabhand.authoring.proof.subject import Subject, Subjects
from dabhand.authoring.proof.suite import Suite, Test, input_files, is_fixture, read_suite
from dabhand.authoring.proof.warnings import after_running, before_running
from dabhand.skills.skill import Problem


@dataclass(frozen=True)
class Proving:
    bench: Bench
    subjects: Subjects

    async def warnings(
        self, caller: Caller, subject: Subject, published: Subject | None
    ) -> list[str]:
        has_model = await self.bench.models.picked(caller, None) is not None
        of_tests = before_running(await suite_of(subject), await suite_of(published), has_model)
        return [*of_tests, *self.bench.router.vague(subject.skill)]

    async def prove(
        self,
        caller: Caller,
        subject: Subject,
        published: Subject | None,
        progress: TestProgress,
        keep: bool,
    ) -> Proof:
        """`keep` keeps the chats of tests that fail."""
        suite = await suite_of(subject)
        progress.total += len(suite.tests)
        problems = [*await self.bench.problems(caller, subject), *suite.problems]
        results = await self.bench.run(caller, subject, suite.tests, progress, keep)
        proof = Proof(results=[*map(result_of, problems), *results])
        if published and not proof.has_failed:
            proof.dropped = await self._dropped(caller, subject, published, progress)
        warnings = await self.warnings(caller, subject, published)
        proof.warnings = [*warnings, *after_running(results, proof.dropped)]
        return proof

    async def compare(
        self,
        caller: Caller,
        subject: Subject,
        proof: Proof,
        published: Subject | None,
        progress: TestProgress,
    ) -> list[Score]:
        """On this version's task tests, since only those mean anything with no skill."""
        tests = of_kind((await suite_of(subject)).tests, TaskTest)
        progress.total += len(tests) * (2 if published else 1)
        scores = [_score("this", [one for one in proof.results if one.kind == "task"])]
        if published:
            results = await self.bench.run_tasks(caller, subject, published, tests, progress)
            scores.append(_score("published", results))
        results = await self.bench.run_tasks(caller, subject, None, tests, progress)
        return [*scores, _score("none", results)]

    async def _dropped(
        self, caller: Caller, subject: Subject, published: Subject, progress: TestProgress
    ) -> list[TestResult]:
        if not (gone := await asyncio.to_thread(_removed_or_changed, subject, published)):
            return []
        progress.total += len(gone)
        restored = await self.subjects.with_tests_of(subject, published)
        results = await self.bench.run(caller, restored, gone, progress)
        return [result for result in results if result.outcome == "failed"]


async def suite_of(subject: Subject | None) -> Suite:
    return await asyncio.to_thread(read_suite, subject.contents) if subject else Suite()


def result_of(problem: Problem) -> TestResult:
    return TestResult(
        key=f"{problem.file}:{problem.line}",
        kind="file",
        name=f"{problem.file}, line {problem.line}",
        outcome="failed",
        reasons=[problem.message],
    )


def _removed_or_changed(subject: Subject, published: Subject) -> dict[str, Test]:
    kept = [_essence(test, subject) for test in read_suite(subject.contents).tests.values()]
    theirs = read_suite(published.contents).tests.items()
    return {key: test for key, test in theirs if _essence(test, published) not in kept}


def _essence(test: Test, subject: Subject) -> object:
    """It is the same for tests that differ only in their names, or in where their files are."""
    files = subject.copy.files
    if isinstance(test, ScriptTest):
        return files[test.path], {path: files[path] for path in files if is_fixture(path)}
    if not isinstance(test, TaskTest):
        return test
    inputs = {name: files[path] for name, path in input_files(test, subject.contents).items()}
    return test.model_dump(exclude={"name", "files"}), inputs


def _score(of: Literal["this", "published", "none"], results: Sequence[TestResult]) -> Score:
    outcomes = [result.outcome for result in results]
    return Score(
        of=of,
        passed=outcomes.count("passed"),
        failed=outcomes.count("failed"),
        not_run=outcomes.count("not_run"),
        tokens=sum(result.tokens for result in results),
        seconds=round(sum(result.seconds for result in results), 2),
        why_not_run=next((one.reasons[0] for one in results if one.outcome == "not_run"), ""),
    )
