"""Starting and running skills' workflows."""

from dataclasses import replace
from functools import partial
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.turns import Said
from dabhand.figures.handing.answer_checks import AnswerChecks
from dabhand.figures.handing.answers import as_text
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.runs.scheduled import Scheduled
from dabhand.runs.schemas import Ending
from dabhand.runs.service import Runs
from dabhand.skills.found import Found
from dabhand.skills.service import Skills
from dabhand.skills.skill import Problem, Skill
from dabhand.tools.call import Call
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool
from dabhand.workflows.drawing import Drawings
from dabhand.workflows.forms import FilledForm, Form, as_message, form_for
from dabhand.workflows.granting import tools_to_grant
from dabhand.workflows.language.syntax import Workflow
from dabhand.workflows.opening import Opener
from dabhand.workflows.running.approval import AskApproval
from dabhand.workflows.running.calling import RunWorkflow
from dabhand.workflows.running.runner import Runner
from dabhand.workflows.running.texts import each_text
from dabhand.workflows.types import accept


class Workflows:
    def __init__(
        self, skills: Skills, gate: Gate, runs: Runs, ledger: Ledger, answers: AnswerChecks
    ) -> None:
        self._skills = skills
        self._runs = runs
        self._answers = answers
        self._opener = opener = Opener(skills, gate)
        self._runner = Runner(skills, opener, gate, ledger)
        self.drawings = Drawings(skills, gate, runs)
        self.tools_to_grant = partial(tools_to_grant, skills, gate)
        self.tools: list[AnyTool] = [AskApproval(), RunWorkflow(skills, opener, self._runner)]

    async def start(
        self,
        caller: Caller,
        conversation: str,
        form: FilledForm,
        scheduled: Scheduled | None = None,
    ) -> str:
        found = await self._skills.find(caller, form.skill, conversation)
        compiled = await self._opener.compiled(caller, conversation, found)
        await self._opener.require_on(caller, conversation, compiled)
        form = form.model_copy(update={"inputs": accept(compiled.workflow.inputs, form.inputs)})
        return await self._runs.start(
            caller,
            conversation,
            "workflow",
            form.model_dump(),
            turn=Said(as_message(found.skill, compiled.workflow, form.inputs)),
            time_zone=form.time_zone,
            scheduled=scheduled,
        )

    async def published(self, caller: Caller, name: str) -> tuple[Skill, Workflow]:
        found = await self._skills.find(caller, name)
        return found.skill, (await self._opener.compiled(caller, None, found)).workflow

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        form = FilledForm.model_validate(request)
        run = replace(run, use_model=form.use_model)
        ended = await self._runner.run(Call(run, ""), form.skill, each_text(form.inputs, as_text))
        return Ending(await self._answers.say(run, ended.reply), ended.outputs)

    async def form_of(self, run: RunContext, found: Found | None, request: str) -> Form | None:
        """Filled in from the request. None if there is no such skill, or it has no workflow."""
        if not (found and found.has_workflow):
            return None
        compiled = await self._opener.compiled(run.caller, run.conversation, found)
        return form_for(found.skill, compiled.workflow, request, run.today)

    async def problems(self, caller: Caller) -> list[Problem]:
        return await self._opener.problems(caller)
