"""One step: its attempts, its fallback, and what it gives."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any

from dabhand.errors import DabhandError
from dabhand.figures.handing.answers import as_text, fill, unmarked
from dabhand.figures.ledger.service import Ledger
from dabhand.skills.run_script import RunScript
from dabhand.skills.service import Skills
from dabhand.tools.call import Call, Rejected, Stopped
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool, Result
from dabhand.workflows.language.syntax import Approval, Retry, Step, Use, Value
from dabhand.workflows.running.approval import AskApproval
from dabhand.workflows.running.finished import RUN_WORKFLOW, Finished
from dabhand.workflows.running.program import Shared
from dabhand.workflows.running.scope import Scope
from dabhand.workflows.running.texts import each_text, paragraphs
from dabhand_kit.references import REFERENCE

_LONGEST_PAUSE_SECONDS = 3600


@dataclass(frozen=True)
class Gave:
    value: Any
    stops_for_review: bool = False


@dataclass(frozen=True)
class Steps:
    gate: Gate
    ledger: Ledger
    skills: Skills
    tools: Mapping[str, AnyTool]
    shared: Shared

    async def take(self, step: Step, scope: Scope, call: Call) -> Gave:
        given = await self._arguments(step.use, scope, call)
        try:
            return await self._with_retries(step, given, replace(call, seconds=step.timeout))
        except (Rejected, Stopped):
            raise
        except DabhandError as error:
            if step.fallback is None:
                raise _naming(error, step, scope, _attempts(step.retry)) from None
        if isinstance(step.fallback, Value):
            return Gave(scope.evaluate(step.fallback.value, step.line))
        given = await self._arguments(step.fallback, scope, call)
        instead = replace(call, id=f"{call.id}#fallback", seconds=step.timeout)
        try:
            return await self._call(step.fallback, given, instead)
        except (Rejected, Stopped):
            raise
        except DabhandError as error:
            raise _naming(error, step, scope, ", in its fallback") from None

    async def ask(self, approval: Approval, scope: Scope, call: Call) -> Gave:
        message = paragraphs(scope.plain(scope.evaluate(approval.message, approval.line)))
        try:
            await self.gate.call(call, AskApproval.name, {"message": message or approval.name})
        except Rejected:
            if not approval.output:
                raise
            return Gave(False)
        return Gave(True)

    async def _with_retries(self, step: Step, given: dict[str, Any], first: Call) -> Gave:
        call = first
        for attempt, pause in enumerate(_pauses(step.retry), 2):
            try:
                return await self._call(step.use, given, replace(call, will_retry=True))
            except (Rejected, Stopped):
                raise
            except DabhandError:
                await self.gate.rest(call, pause)
            call = replace(first, id=f"{first.id}#{attempt}")
        return await self._call(step.use, given, call)

    async def _call(self, use: Use, given: dict[str, Any], call: Call) -> Gave:
        is_skill = use.kind == "skill"
        # A skill takes no turn, or its own steps could wait for ever for the one that it holds.
        async with nullcontext() if is_skill else self.shared.limits.turns:
            name = RUN_WORKFLOW if is_skill else use.name
            result = await self.gate.call(replace(call, edits=[]), name, given)
        if result.failure:
            raise DabhandError(result.failure)
        if not (is_skill or self._keeps_references(name)):
            return Gave(each_text(_dumped(result), as_text), result.stops_for_review)
        if REFERENCE.search(result.model_dump_json()):
            self.shared.figures.update(await self.ledger.all(call.run))
        value = result.for_a_step() if isinstance(result, Finished) else _dumped(result)
        return Gave(each_text(value, self._with_real_references), result.stops_for_review)

    async def _arguments(self, use: Use, scope: Scope, call: Call) -> dict[str, Any]:
        given: dict[str, Any] = scope.evaluate(use.arguments, use.line)
        if use.kind == "skill":
            return {"skill": use.skill, "inputs": given}
        if use.name == RunScript.name and each_text(given, scope.snapshot.resolve) != given:
            # A script has named a skill's folder. In a person's text, that is still marked here.
            with suppress(DabhandError):  # The call itself says what is wrong with the skill.
                theirs = await self.skills.snapshot(call.run, str(given.get("skill")))
                given = each_text(given, theirs.resolve)
        if self._keeps_references(use.name):
            return {name: each_text(value, unmarked) for name, value in given.items()}
        tool = self.tools.get(use.name)
        return {
            name: fill(value, scope.figures)
            if isinstance(value, str) and tool and _takes_text(tool, name)
            else scope.plain(value)
            for name, value in given.items()
        }

    def _keeps_references(self, name: str) -> bool:
        """After a restart, the tool may have gone. The gate then says so."""
        return name in self.tools and self.tools[name].keeps_references

    def _with_real_references(self, text: str) -> str:
        """Code may only have echoed its input."""
        figures = self.shared.figures
        return REFERENCE.sub(lambda ref: ref[0] if ref["id"] in figures else as_text(ref[0]), text)


def _dumped(result: Result) -> Any:
    return result.model_dump(mode="json")


def _takes_text(tool: AnyTool, argument: str) -> bool:
    match tool.schema.get("properties", {}).get(argument):
        case {"type": "string"} | {"anyOf": [{"type": "string"}, {"type": "null"}]}:
            return True
    return False


def _pauses(retry: Retry | None) -> list[float]:
    """One before each attempt but the first."""
    if retry is None:
        return []
    times = (
        {"fixed": 1, "linear": n + 1, "exponential": 2**n}[retry.backoff]
        for n in range(retry.attempts - 1)
    )
    return [min(retry.delay * n, max(retry.delay, _LONGEST_PAUSE_SECONDS)) for n in times]


def _attempts(retry: Retry | None) -> str:
    return f", after {retry.attempts} attempts" if retry and retry.attempts > 1 else ""


def _naming(error: DabhandError, step: Step, scope: Scope, more: str) -> DabhandError:
    """The same error, since its kind says who must act."""
    if not (more or scope.rounds or scope.is_parallel):
        return error  # It is the run's last step, and a script's words may be meant for the user.
    items = "".join(f", item {index + 1:,}" for index in scope.rounds)
    error.args = (f"{error} (At the step “{step.name}”{items}{more}.)",)
    return error
