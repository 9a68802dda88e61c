"""Running a file of `tests/` in the sandbox, with the skill's files and packages and no more."""

import time
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, ValidationError

from dabhand.authoring.proof.cases import ScriptTest
from dabhand.authoring.proof.running.chats import TestChat, TestChats
from dabhand.authoring.proof.schemas import TestResult
from dabhand.authoring.proof.subject import Subject
from dabhand.errors import DabhandError
from dabhand.sandbox.tools import Ran, RunPython
from dabhand.tools.direct import DirectCalls
from dabhand.wording import counted, shortened, visible

_CODE = "from dabhand_kit.script_tests import main; main({!r})"


class _Failure(BaseModel):
    name: str
    cause: str
    trace: str


class _Report(BaseModel):
    passed: int = 0
    failed: list[_Failure] = []
    skipped: list[str] = []


@dataclass(frozen=True)
class ScriptTests:
    chats: TestChats
    most_seconds: float

    async def run(self, chat: TestChat, test: ScriptTest, subject: Subject) -> TestResult:
        began = time.monotonic()
        try:
            report = await self._report(chat, test, subject)
        except DabhandError as error:
            failure = _Failure(name=test.path, cause=str(error), trace="")
            report = _Report(failed=[failure])
            if chat.stand_in.refused:
                report = _Report(skipped=[await self.chats.hindrance(chat, subject) or ""])
        seconds = round(time.monotonic() - began, 2)
        result = partial(TestResult, key=test.path, kind="script", name=test.title, seconds=seconds)
        if report.failed:
            reasons = [visible(f"{_spoken(one.name)}: {one.cause}", 500) for one in report.failed]
            detail = shortened("\n".join(one.trace for one in report.failed), 20_000)
            return result(outcome="failed", reasons=reasons[:8], detail=detail)
        why = [visible(reason) for reason in dict.fromkeys(report.skipped)][:8]
        if not report.passed:
            return result(outcome="not_run", reasons=why or ["It holds no test."])
        skipped = f"{counted(len(report.skipped), 'test')} in it did not run."
        return result(outcome="passed", reasons=[skipped, *why] if why else [])

    async def _report(self, chat: TestChat, test: ScriptTest, subject: Subject) -> _Report:
        arguments = {
            "code": _CODE.format(test.path),
            "skill": subject.skill.name,
            "timeout": self.most_seconds,
        }
        call = {"tool": RunPython.name, "arguments": arguments}
        started = await self.chats.start(chat, DirectCalls.kind, call, test.path)
        if (run := await self.chats.ended(chat, started)).error:
            raise DabhandError(run.error)
        ran = Ran.model_validate(run.outputs["result"])
        try:
            return _Report.model_validate_json(ran.stdout)
        except ValidationError:
            raise DabhandError(ran.failure or "It ended before its tests did.") from None


def _spoken(name: str) -> str:
    return (
        name.removeprefix("test_").replace("_", " ").capitalize() if name.isidentifier() else name
    )
