"""Running a workflow's steps through the gate.

It keeps no place of its own. After a restart it begins again, and the gate answers each call
that has already ended from its record.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from dabhand.errors import BadInput, DabhandError
from dabhand.figures.handing.answers import fill_data
from dabhand.figures.ledger.service import Ledger
from dabhand.runs.context import RunContext
from dabhand.runs.schemas import Ending
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call
from dabhand.tools.gate import Gate
from dabhand.workflows.compiler import THIS_SKILL
from dabhand.workflows.syntax import Expression, Loop, Reference, Step, Workflow
from dabhand.workflows.types import convert


class _StoppedForReview(Exception):
    pass


class Execution:
    def __init__(self, run: RunContext, gate: Gate, ledger: Ledger, snapshot: Snapshot) -> None:
        self._run = run
        self._gate = gate
        self._ledger = ledger
        self._snapshot = snapshot
        self._values: dict[str, Any] = {THIS_SKILL: snapshot.skill.name}
        self._stopped = False

    async def run(self, workflow: Workflow, inputs: Mapping[str, Any]) -> Ending:
        """Its answer keeps its references."""
        self._values |= inputs
        with suppress(_StoppedForReview):
            await self._block(workflow.body, "")
        figures, outputs = await self._ledger.all(self._run), {}
        for output in workflow.outputs:
            value = fill_data(self._evaluate(output.source), figures)
            outputs[output.name] = (
                None if value is None else convert(output.name, output.type, value, strict=True)
            )
        return Ending(_paragraphs(self._evaluate(workflow.reply)), outputs)

    async def _block(self, body: Sequence[Step | Loop], rounds: str) -> None:
        for statement in body:
            if isinstance(statement, Step):
                await self._step(statement, rounds)
            else:
                await self._loop(statement, rounds)

    async def _step(self, step: Step, rounds: str) -> None:
        call = Call(self._run, step.name + rounds)
        result = await self._gate.call(call, step.tool, self._evaluate(step.arguments))
        if result.failure:
            raise DabhandError(result.failure)
        if step.output:
            self._values[step.output] = result.model_dump(mode="json")
        if result.stops_for_review:
            self._stopped = True
            raise _StoppedForReview

    async def _loop(self, loop: Loop, rounds: str) -> None:
        items = self._evaluate(loop.items)
        if not isinstance(items, list):
            raise BadInput(
                f"The loop on line {loop.line} needs a list, and {loop.items} is not one."
            )
        if len(items) > loop.most:
            raise BadInput(
                f"There are {len(items):,} to go through, and this skill takes at most "
                f"{loop.most:,} at once. Give it fewer, or raise `max` on line {loop.line}."
            )
        gathered: dict[str, list[Any]] = {name: [] for name in loop.outputs()}
        try:
            for index, item in enumerate(items):
                self._values[loop.item] = item
                try:
                    await self._block(loop.body, f"{rounds}[{index}]")
                finally:
                    for name in gathered.keys() & self._values.keys():
                        gathered[name].append(self._values.pop(name))
        finally:
            self._values |= gathered

    def _evaluate(self, expression: Expression) -> Any:
        match expression:
            case Reference(name=name, path=path):
                return self._follow(self._values.get(name), path, expression)
            case list():
                return [self._evaluate(part) for part in expression]
            case dict():
                return {key: self._evaluate(part) for key, part in expression.items()}
            case str():
                return self._snapshot.resolve(expression)
        return expression

    def _follow(self, value: Any, path: Sequence[str], reference: Reference) -> Any:
        """A field of a list is the list of that field of each entry."""
        if not path:
            return value
        if isinstance(value, list):
            return [self._follow(entry, path, reference) for entry in value]
        if isinstance(value, dict) and path[0] in value:
            return self._follow(value[path[0]], path[1:], reference)
        if self._stopped:
            return None
        raise BadInput(
            f"Line {reference.line} of the workflow uses {reference}, which is not there."
        )


def _paragraphs(reply: object) -> str:
    if isinstance(reply, list):
        return "\n\n".join(filter(None, map(_paragraphs, reply)))
    return "" if reply is None else str(reply).strip()
