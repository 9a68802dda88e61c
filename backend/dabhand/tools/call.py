"""One call of a tool, and what the tool can do through it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from dabhand.errors import DabhandError
from dabhand.runs.context import RunContext
from dabhand.runs.questions import Answer, Question


class Rejected(DabhandError):
    pass


class Stopped(DabhandError):
    """It was cut short on purpose: a person stopped the run, or a step beside it failed."""


async def _unrecorded(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Call:
    run: RunContext
    id: str
    by_model: bool = False
    """Otherwise a person asked for it, or a workflow that a person started."""
    by_workflow: bool = False
    """Its arguments are then final: any ${SKILL_DIR} that is left in them is someone's text."""
    granted_tools: frozenset[str] | None = None
    """Set if an imported skill's workflow has led to it. Others that need granting wait."""
    refusal: str | None = None
    """Why whoever asked may not make it. The gate then records that, and runs nothing."""
    seconds: float | None = None
    """How long whoever asked will let it work. The tool's own limit holds too."""
    will_retry: bool = False
    """If it fails, it is made again. So a tool need not settle for a part of its result."""
    edits: list[dict[str, Any]] = field(default_factory=list)
    """Gains the arguments that a person puts in place of those given."""
    going_outside: Callable[[], Awaitable[None]] = _unrecorded
    """Await it before an effect outside the conversation: a crash then asks before a repeat."""
    keep: Callable[[dict[str, Any]], Awaitable[None]] = _unrecorded
    """Store the work done so far before a wait, so that a restart need not do it again."""
    kept: dict[str, Any] | None = None
    """What was stored that way before a restart."""
    deadline: asyncio.Timeout | None = None

    def progress(self, key: str, text: str, state: Literal["working", "done", "problem"]) -> None:
        """Show a line under this call's step. A later one with the same key replaces it."""
        self.run.show(
            "progress", f"{self.id}:{key}", {"call": self.id, "text": text, "state": state}
        )

    async def ask(self, question: Question) -> Answer:
        """The tool's clock stands still while a person thinks."""
        if self.deadline is None or (due := self.deadline.when()) is None:
            return await self.run.ask(question)
        clock = asyncio.get_running_loop().time
        left = due - clock()
        self.deadline.reschedule(None)
        answer = await self.run.ask(question)
        self.deadline.reschedule(clock() + left)
        return answer

    async def approval(self, question: Question) -> dict[str, Any] | None:
        """The arguments as the person edited them, if they did. Raises `Rejected`."""
        answer = await self.ask(question)
        if not answer.approve:
            why = f" The reason given: {answer.text.strip()}" if answer.text.strip() else ""
            raise Rejected(f"“{question.text}” was rejected, so it was not done.{why}")
        if answer.arguments is not None:
            self.edits.append(answer.arguments)
        return answer.arguments

    async def require_approval(self, of: str, consequences: Sequence[str], round: int = 0) -> None:
        """For what cannot be edited."""
        await self.approval(
            Question(
                kind="approval", call=self.id, text=of, consequences=list(consequences), round=round
            )
        )
