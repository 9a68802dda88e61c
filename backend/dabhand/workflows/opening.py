"""From a skill's name to its workflow: compiled, and refused if it could not be seen through."""

from collections.abc import Callable
from functools import partial

from dabhand.accounts.caller import Caller
from dabhand.errors import Conflict, DabhandError, NotFound
from dabhand.runs.context import RunContext
from dabhand.skills.found import Found
from dabhand.skills.service import Skills
from dabhand.skills.skill import WORKFLOW_FILE, Problem, Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.database import threaded
from dabhand.text import decode
from dabhand.tools.gate import Gate
from dabhand.workflows.checking import Checks
from dabhand.workflows.language.compiled import Compiled
from dabhand.workflows.language.faults import BadWorkflow
from dabhand.workflows.language.parser import parse
from dabhand.workflows.language.syntax import Step, Use, Value, uses_of, within
from dabhand.workflows.running.program import Program


class BrokenWorkflow(DabhandError):
    def __init__(self, file: str, error: BadWorkflow) -> None:
        self.problems = [Problem(file=file, line=f.line, message=f.message) for f in error.faults]
        super().__init__(" ".join(map(str, self.problems)))


class Opener:
    def __init__(self, skills: Skills, gate: Gate) -> None:
        self._skills = skills
        self._gate = gate
        self._checks = Checks(skills, gate)

    async def compiled(self, caller: Caller, conversation: str | None, found: Found) -> Compiled:
        """Once the tools that it names have arrived."""
        source, file = source_of(found), found.place_of(WORKFLOW_FILE)
        return await self._checked(caller, source, conversation, found.skill.name, file)

    async def problems(self, caller: Caller) -> list[Problem]:
        """What is wrong with any skill, or with its workflow."""
        catalogue = await self._skills.catalogue(caller)
        problems, compiler = list(catalogue.problems), await self._checks.compiler(caller)
        for name, found in catalogue.skills.items():
            try:
                if found.has_workflow:
                    compile = partial(compiler, source_of(found), name)
                    await _compiled(compile, found.place_of(WORKFLOW_FILE))
            except BrokenWorkflow as error:
                problems += error.problems
        return problems

    async def program(self, run: RunContext, name: str) -> Program:
        """The version that the run keeps to."""
        # That was checked when it began, against skills and tools that may have changed since.
        is_old = run.is_replay or (
            run.is_resumed and await self._skills.as_used(run.caller, run.id, name)
        )
        snapshot = await self._skills.snapshot(run, name)
        asking = run.caller, (source := source_in(snapshot)), run.conversation
        compiling = unchecked(source) if is_old else self._checked(*asking, name, WORKFLOW_FILE)
        workflow, tools = (await compiling).workflow, await self._gate.known(*asking)
        granted = await self._skills.granted_tools(run.caller, snapshot)
        return Program(snapshot, workflow, tools, granted)

    async def require_on(self, caller: Caller, conversation: str, compiled: Compiled) -> None:
        """Refuse it now if a step has no way round a tool that is off, and not halfway through."""
        known = await self._gate.known(caller, conversation=conversation)
        reasons = {("tool", name): tool.off for name, tool in known.items()}

        async def why_off(use: Use) -> str | None:
            if use.kind == "skill" and (use.kind, use.name) not in reasons:
                reasons[use.kind, use.name] = None
                found = await self._skills.find(caller, use.skill, conversation)
                called = await self.compiled(caller, conversation, found)
                reasons[use.kind, use.name] = await first_reason(called)
            return reasons.get((use.kind, use.name))

        async def first_reason(compiled: Compiled) -> str | None:
            for step in within(*compiled.workflow.body):
                if isinstance(step, Step) and not isinstance(step.fallback, Value):
                    ways = [await why_off(use) for use in uses_of(step)]
                    if all(ways):
                        return ways[0]
            return None

        if reason := await first_reason(compiled):
            raise Conflict(reason)

    async def _checked(
        self, caller: Caller, source: str, conversation: str | None, name: str, file: str
    ) -> Compiled:
        compiler = await self._checks.compiler(caller, source, conversation)
        return await _compiled(partial(compiler, source, name), file)


async def unchecked(source: str) -> Compiled:
    return await _compiled(lambda: Compiled(parse(source)), WORKFLOW_FILE)


def source_of(found: Found) -> str:
    if not found.has_workflow:
        raise _none_in(found.skill)
    return decode(found.read(WORKFLOW_FILE))


def source_in(snapshot: Snapshot) -> str:
    if not (file := snapshot.contents.files.get(WORKFLOW_FILE)):
        raise _none_in(snapshot.skill)
    return decode(file.read())


def _none_in(skill: Skill) -> NotFound:
    return NotFound(
        f"The skill {skill.name} has no {WORKFLOW_FILE}, so it cannot run by itself. "
        "Connect a model and ask for it in the chat."
    )


@threaded
def _compiled(compile: Callable[[], Compiled], file: str) -> Compiled:
    try:
        return compile()
    except BadWorkflow as error:
        raise BrokenWorkflow(file, error) from None
