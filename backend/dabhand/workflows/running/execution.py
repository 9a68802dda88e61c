"""Going through a workflow's statements: in order, side by side, by a condition, or in rounds."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from dabhand.errors import BadInput
from dabhand.tools.call import Call
from dabhand.workflows.language.syntax import (
    Approval,
    Block,
    Branch,
    If,
    Loop,
    Parallel,
    Set,
    Statement,
    Step,
    names_set,
    within,
)
from dabhand.workflows.running.limits import WIDTH
from dabhand.workflows.running.nodes import NeedsReview, Nodes
from dabhand.workflows.running.order import HeadStarts
from dabhand.workflows.running.scope import Scope
from dabhand.workflows.running.steps import Gave, Steps
from dabhand.workflows.running.together import stop, together


class Execution:
    def __init__(self, call: Call, steps: Steps, nodes: Nodes, head_starts: HeadStarts) -> None:
        """Each step's call is a copy of `call`, with an id that begins with its id."""
        self._call = call
        self._steps = steps
        self._limits = steps.shared.limits
        self._nodes = nodes
        self._head_starts = head_starts

    async def block(self, body: Block, scope: Scope) -> None:
        """An independent step starts early, but its failure counts only when its turn comes."""
        ended: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)

        async def early(step: Statement, after: Collection[str]) -> None:
            for id in after:
                await ended[id].wait()
            await self._statement(step, replace(scope, is_parallel=True))
            ended[step.id].set()

        started = {
            one.id: asyncio.create_task(early(one, self._head_starts[one.id]))
            for one in body
            if one.id in self._head_starts
        }
        try:
            for one in body:
                await (started.get(one.id) or self._statement(one, scope))
                ended[one.id].set()
        finally:
            await stop(started.values())

    async def _statement(self, statement: Statement, scope: Scope) -> None:
        await self._limits.count_step()
        with self._nodes.working(statement):
            match statement:
                case Step():
                    call = self._call_of(statement, scope)
                    self._keep(statement, scope, await self._steps.take(statement, scope, call))
                case Approval():
                    call = self._call_of(statement, scope)
                    self._keep(statement, scope, await self._steps.ask(statement, scope, call))
                case Set(value=value, line=line):
                    self._keep(statement, scope, Gave(scope.evaluate(value, line)))
                case If():
                    await self._choose(statement, scope)
                case Loop():
                    await self._loop(statement, scope)
                case Parallel(body=body):
                    beside = replace(scope, is_parallel=True)
                    await together(self._statement(one, beside) for one in body)
                case Branch(body=body):
                    await self.block(body, scope)

    def _call_of(self, step: Step | Approval, scope: Scope) -> Call:
        run = self._call.run
        run = replace(
            run,
            is_parallel=run.is_parallel or scope.is_parallel,
            while_waiting=(*run.while_waiting, partial(self._nodes.waiting, step)),
        )
        rounds = "".join(f"[{index}]" for index in scope.rounds)
        return replace(self._call, run=run, id=f"{self._call.id}{step.name}{rounds}", edits=[])

    def _keep(self, setter: Step | Approval | Set, scope: Scope, gave: Gave) -> None:
        if setter.output:
            self._limits.keep(gave.value, setter.line)
            scope.values[setter.output] = gave.value
        if gave.stops_for_review:
            raise NeedsReview

    async def _choose(self, choice: If, scope: Scope) -> None:
        chosen = next((one for one in choice.body if scope.holds(one.condition, one.line)), None)
        self._nodes.pass_over(within(*(one for one in choice.body if one is not chosen)))
        if chosen:
            with self._nodes.working(chosen):
                await self.block(chosen.body, scope)

    async def _loop(self, loop: Loop, scope: Scope) -> None:
        items = _items_of(loop, scope)
        inside = replace(scope, is_parallel=scope.is_parallel or loop.is_parallel)
        rounds: list[Mapping[str, Any]] = []

        async def work_through(waiting: Iterator[tuple[int, object]]) -> None:
            for index, item in waiting:
                this_round = inside.for_round(index, loop.item, item)
                rounds.append(this_round.own)
                await self._limits.count_step()
                await self.block(loop.body, this_round)
                self._nodes.count(loop, rounds_done=1)

        self._nodes.count(loop, rounds=len(items), rounds_done=0)
        waiting = enumerate(items)
        try:
            await together(work_through(waiting) for _ in range(WIDTH if loop.is_parallel else 1))
        finally:
            for name in names_set(*loop.body):
                scope.values[name] = [one[name] for one in rounds if name in one]


def _items_of(loop: Loop, scope: Scope) -> list[Any]:
    """A list that was left empty has no rounds."""
    items = scope.evaluate(loop.items, loop.line)
    if not isinstance(items, list | None):
        raise BadInput(f"The loop on line {loop.line} needs a list, and {loop.items} is not one.")
    if items and len(items) > loop.most:
        raise BadInput(
            f"There are {len(items):,} to go through, and this skill takes at most "
            f"{loop.most:,} at once. Give it fewer, or raise `max` on line {loop.line}."
        )
    return items or []
