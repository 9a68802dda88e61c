"""Running a file of `tests/` in the sandbox, with the skill's files and packages and no more."""

import time
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter, ValidationError

from dabhand.authoring.proof.cases import ScriptTest
from dabhand.authoring.proof.running.chats import TestChat, TestChats
from dabhand.authoring.proof.schemas import TestResult
from dabhand.authoring.proof.subject import Subject
from dabhand.errors import DabhandError
from dabhand.sandbox.tools import Ran, RunPython
from dabhand.tools.direct import DirectCalls
from dabhand.wording import counted, shortened, visible
from dabhand_kit.script_tests import Failure, Tally

_CODE = "from dabhand_kit.script_tests import main; main({!r})"
_TALLY = TypeAdapter(Tally)


@dataclass(frozen=True)
class ScriptTests:
    chats: TestChats
    most_seconds: float

    async def run(self, chat: TestChat, test: ScriptTest, subject: Subject) -> TestResult:
        began = time.monotonic()
        try:
            tally = await self._tally(chat, test, subject)
        except DabhandError as error:
            tally = Tally(failed=[Failure(test.path, str(error))])
            if chat.stand_in.refused:
                tally = Tally(skipped=[await self.chats.hindrance(chat, subject) or ""])
        seconds = round(time.monotonic() - began, 2)
        result = partial(TestResult, key=test.path, kind="script", name=test.title, seconds=seconds)
        if tally.failed:
            reasons = [visible(f"{_spoken(one.name)}: {one.cause}", 500) for one in tally.failed]
            detail = shortened("\n".join(one.trace for one in tally.failed), 20_000)
            return result(outcome="failed", reasons=reasons[:8], detail=detail)
        why = [visible(reason) for reason in dict.fromkeys(tally.skipped)][:8]
        if not tally.passed:
            return result(outcome="not_run", reasons=why or ["It holds no test."])
        skipped = f"{counted(len(tally.skipped), 'test')} in it did not run."
        return result(outcome="passed", reasons=[skipped, *why] if why else [])

    async def _tally(self, chat: TestChat, test: ScriptTest, subject: Subject) -> Tally:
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
            return _TALLY.validate_json(ran.stdout)
        except ValidationError:
            how = f"met the {ran.limit} limit" if ran.limit else "ended"
            cause = f"It {how} before its tests were done."
            return Tally(failed=[Failure(test.path, cause, ran.stderr[-3000:])])


def _spoken(name: str) -> str:
    function, bracket, case = name.partition("[")
    if not function.isidentifier():
        return name
    return f"{function.removeprefix('test_').replace('_', ' ').capitalize()}{bracket}{case}"
