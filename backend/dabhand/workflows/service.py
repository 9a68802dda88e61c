"""Starting and running skills' workflows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.turns import Said
from dabhand.errors import DabhandError, NotFound
from dabhand.figures.handing.answer_checks import AnswerChecks
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.runs.scheduled import Scheduled
from dabhand.runs.schemas import Ending
from dabhand.runs.service import Runs
from dabhand.skills.found import Found
from dabhand.skills.service import Skills
from dabhand.skills.skill import WORKFLOW_FILE, Problem, Skill
from dabhand.storage.blobs import Blobs
from dabhand.text import decode
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool
from dabhand.workflows.compiler import compile_workflow
from dabhand.workflows.forms import FilledForm, Form, as_message, form_for
from dabhand.workflows.runtime import Execution
from dabhand.workflows.syntax import BadWorkflow, Workflow
from dabhand.workflows.types import accept


class BrokenWorkflow(DabhandError):
    def __init__(self, file: str, error: BadWorkflow) -> None:
        self.problems = [Problem(file=file, line=f.line, message=f.message) for f in error.faults]
        super().__init__(" ".join(map(str, self.problems)))


class Workflows:
    def __init__(
        self,
        skills: Skills,
        gate: Gate,
        runs: Runs,
        ledger: Ledger,
        answers: AnswerChecks,
        blobs: Blobs,
    ) -> None:
        self._skills = skills
        self._gate = gate
        self._runs = runs
        self._ledger = ledger
        self._answers = answers
        self._blobs = blobs

    async def start(
        self,
        caller: Caller,
        conversation: str,
        form: FilledForm,
        scheduled: Scheduled | None = None,
    ) -> str:
        found = await self._skills.find(caller, form.skill, conversation)
        workflow = await self._ready(caller, conversation, found)
        form = form.model_copy(update={"inputs": accept(workflow.inputs, form.inputs)})
        turn = Said(as_message(found.skill, workflow, form.inputs))
        return await self._runs.start(
            caller,
            conversation,
            "workflow",
            form.model_dump(),
            turn=turn,
            time_zone=form.time_zone,
            scheduled=scheduled,
        )

    async def published(self, caller: Caller, name: str) -> tuple[Skill, Workflow]:
        found = await self._skills.find(caller, name)
        return found.skill, await self._ready(caller, None, found)

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        form = FilledForm.model_validate(request)
        run = replace(run, use_model=form.use_model)
        snapshot = await self._skills.snapshot(run, form.skill)
        source = self._blobs.read(snapshot.bundle.files[WORKFLOW_FILE])
        tools = await self._gate.offered(run.caller, decode(source), run.conversation)
        workflow = _compile(source, WORKFLOW_FILE, tools)
        inputs = accept(workflow.inputs, form.inputs)
        ending = await Execution(run, self._gate, self._ledger, snapshot).run(workflow, inputs)
        return replace(ending, answer=await self._answers.say(run, ending.answer))

    async def form_of(self, run: RunContext, found: Found | None, request: str) -> Form | None:
        """Filled in from the request. None if there is no such skill, or it has no workflow."""
        if not (found and found.has_workflow):
            return None
        workflow = await self._ready(run.caller, run.conversation, found)
        return form_for(found.skill, workflow, request, run.today)

    async def problems(self, caller: Caller) -> list[Problem]:
        """What is wrong with any skill, or with its workflow."""
        catalogue = await self._skills.catalogue(caller)
        problems = list(catalogue.problems)
        tools = await self._gate.offered(caller)
        for found in catalogue.skills.values():
            try:
                if found.has_workflow:
                    _workflow_of(found, tools)
            except BrokenWorkflow as error:
                problems += error.problems
        return problems

    async def _ready(self, caller: Caller, conversation: str | None, found: Found) -> Workflow:
        """Once the tools that it names have arrived."""
        source = found.read(WORKFLOW_FILE) if found.has_workflow else b""
        return _workflow_of(found, await self._gate.offered(caller, decode(source), conversation))


def _workflow_of(found: Found, tools: Mapping[str, AnyTool]) -> Workflow:
    if not found.has_workflow:
        raise NotFound(
            f"The skill {found.skill.name} has no {WORKFLOW_FILE}, so it cannot run by itself. "
            "Connect a model and ask for it in the chat."
        )
    return _compile(found.read(WORKFLOW_FILE), found.place_of(WORKFLOW_FILE), tools)


def _compile(source: bytes, file: str, tools: Mapping[str, AnyTool]) -> Workflow:
    try:
        return compile_workflow(decode(source), tools)
    except BadWorkflow as error:
        raise BrokenWorkflow(file, error) from None
