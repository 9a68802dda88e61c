"""The tool `run_workflow`. A step that calls a skill is a call of it too."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.errors import BadInput
from dabhand.runs.context import NeedsARun, RunContext
from dabhand.skills.service import Skills
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Tool
from dabhand.workflows.language.syntax import Input
from dabhand.workflows.opening import Opener
from dabhand.workflows.running.finished import RUN_WORKFLOW, Finished
from dabhand.workflows.running.runner import Runner
from dabhand.workflows.types import accept


class WorkflowCall(Arguments):
    skill: str
    inputs: dict[str, Any] = Field(default_factory=dict)
    """By the names of the `input:` lines in its workflow.skill. A month is written 2026-11."""


class RunWorkflow(Tool[WorkflowCall, Finished]):
    """Run a skill's workflow.skill, which does the skill's steps in the same way every time.

    When an activated skill has that file, use this rather than doing the steps yourself, unless
    the user wants something that its inputs cannot say. If the skill's instructions do not name
    the inputs, first read the file with `read_skill_file`.
    """

    name = RUN_WORKFLOW
    grant = Grant.USE_SKILLS
    most_seconds = 30 * 24 * 3600  # Each of its steps has a limit.
    arguments = WorkflowCall
    result = Finished
    is_hidden = True
    is_repeatable = True

    def __init__(self, skills: Skills, opener: Opener, runner: Runner) -> None:
        self._skills = skills
        self._opener = opener
        self._runner = runner

    async def run(self, call: Call, arguments: WorkflowCall) -> Finished:
        if call.run.is_in_passing:
            raise NeedsARun("Its steps may have to wait for a person.")
        assert call.deadline
        waits = (*call.run.while_waiting, _Clock(call.deadline).standing)
        run = replace(call.run, while_waiting=waits)
        inner = Call(run, f"{call.id}/", call.by_model, granted_tools=call.granted_tools)
        inputs = arguments.inputs if call.by_workflow else await self._checked(call.run, arguments)
        return await self._runner.run(inner, arguments.skill, inputs)

    async def _checked(self, run: RunContext, arguments: WorkflowCall) -> dict[str, Any]:
        """As when a person starts it."""
        found = await self._skills.find(run.caller, arguments.skill, run.conversation)
        compiled = await self._opener.compiled(run.caller, run.conversation, found)
        await self._opener.require_on(run.caller, run.conversation, compiled)
        try:
            return accept(declared := compiled.workflow.inputs, arguments.inputs)
        except BadInput as error:
            inputs = "".join(f"\n- {_described(one)}" for one in declared) or " none."
            raise BadInput(f"{error} Nothing was run. Its inputs:{inputs}") from None

    def doing(self, arguments: WorkflowCall) -> str:
        return f"Running the workflow of {arguments.skill}"

    def done(self, arguments: WorkflowCall, result: Finished) -> str:
        ending = ", which stopped for review" if result.needs_review else ""
        return f"Ran the workflow “{result.title}”{ending}"


def _described(input: Input) -> str:
    asked = f": {input.question}" if input.question else ""
    return f"`{input.name}` ({input.type}{', optional' * input.optional}){asked}"


class _Clock:
    """It stands while any of the skill's steps waits for a person."""

    def __init__(self, deadline: asyncio.Timeout) -> None:
        self._deadline = deadline
        self._waiting = 0
        self._left: float | None = None

    @contextmanager
    def standing(self) -> Iterator[None]:
        now = asyncio.get_running_loop().time
        if (due := self._deadline.when()) and not self._deadline.expired():
            self._left = due - now()
            self._deadline.reschedule(None)
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting and self._left is not None and not self._deadline.expired():
                self._deadline.reschedule(now() + self._left)
