"""Running a skill's workflow from its inputs to its outputs, for a run or for a caller's step."""

from collections import ChainMap
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from dabhand.errors import BadInput
from dabhand.figures.handing.answers import fill_data, unmarked
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.skills.service import Skills
from dabhand.tools.call import Call
from dabhand.tools.gate import Gate
from dabhand.workflows.language.limits import MOST_CALL_DEPTH
from dabhand.workflows.language.syntax import THIS_SKILL, Step, uses_of, within
from dabhand.workflows.opening import Opener
from dabhand.workflows.running.execution import Execution
from dabhand.workflows.running.finished import Finished, finished, keeps_references
from dabhand.workflows.running.nodes import NeedsReview, Nodes
from dabhand.workflows.running.program import Program, Shared
from dabhand.workflows.running.scope import Scope
from dabhand.workflows.running.steps import Steps
from dabhand.workflows.running.texts import each_text
from dabhand.workflows.types import accept

_under_way: ContextVar[tuple[Shared, tuple[str, ...]]] = ContextVar("under_way")
"""With the skills that have led here. A called skill is reached through the gate."""


class Runner:
    def __init__(self, skills: Skills, opener: Opener, gate: Gate, ledger: Ledger) -> None:
        self._skills = skills
        self._opener = opener
        self._gate = gate
        self._ledger = ledger

    async def run(self, call: Call, skill: str, given: Mapping[str, Any]) -> Finished:
        """Its steps' ids begin with that of `call`, which is empty for a run's own workflow."""
        shared, callers = _under_way.get((Shared(), ()))
        _require_no_circle(callers, skill)
        program = await self._pinned(call.run, skill, shared)
        shared.figures.update(await self._ledger.all(call.run))
        workflow, snapshot = program.workflow, program.snapshot
        values = {THIS_SKILL: snapshot.skill.name, **_inputs(program, given, shared)}
        scope = Scope(ChainMap(values), snapshot, shared.figures)
        steps = Steps(self._gate, self._ledger, self._skills, program.tools, shared)
        nodes = Nodes(call.run, is_shown=not call.id)
        granted = program.grants_under(call.granted_tools)
        each = replace(call, by_workflow=True, granted_tools=granted)
        execution = Execution(each, steps, nodes, program.head_starts)
        before = _under_way.set((shared, (*callers, skill)))
        try:
            await execution.block(workflow.body, scope)
        except NeedsReview:
            scope = replace(scope, is_cut_short=True)
        finally:
            _under_way.reset(before)
            nodes.pass_over(within(*workflow.body))
            nodes.flush()
        return finished(workflow, scope)

    async def _pinned(self, run: RunContext, skill: str, shared: Shared) -> Program:
        """With all that it may call, so that no edit meanwhile changes the run."""
        if skill not in shared.programs:
            shared.programs[skill] = program = await self._opener.program(run, skill)
            steps = (one for one in within(*program.workflow.body) if isinstance(one, Step))
            for use in (use for step in steps for use in uses_of(step) if use.kind == "skill"):
                await self._pinned(run, use.skill, shared)
        return shared.programs[skill]


def _require_no_circle(callers: tuple[str, ...], skill: str) -> None:
    """The compiler has seen to this, unless the run keeps to versions that have been replaced."""
    chain = " → ".join((*callers, skill))
    if skill in callers:
        raise BadInput(f"A skill may not call itself: {chain}.")
    if len(callers) > MOST_CALL_DEPTH:
        raise BadInput(f"Skills may call each other {MOST_CALL_DEPTH} deep at most: {chain}.")


def _inputs(program: Program, given: Mapping[str, Any], shared: Shared) -> dict[str, Any]:
    declared, given = program.workflow.inputs, dict(given)
    for one in declared:
        if not keeps_references(one.type, given.get(one.name)):
            given[one.name] = fill_data(given.get(one.name), shared.figures)
    accepted = accept(declared, given, blanks=(None,))
    for one in declared:
        # A default is the author's own text, though the form sends it back as a person's.
        if each_text(accepted[one.name], unmarked) == one.default:
            accepted[one.name] = each_text(one.default, program.snapshot.resolve)
    return accepted
