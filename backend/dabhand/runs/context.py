"""What a run's work knows about the run, and how it reports to it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from datetime import date, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from ag_ui.core import (
    ActivitySnapshotEvent,
    BaseEvent,
    TextMessageContentEvent,
    TextMessageEndEvent,
    TextMessageStartEvent,
)

from dabhand.accounts.caller import Caller
from dabhand.errors import DabhandError
from dabhand.runs.questions import Answer, Question, Questions
from dabhand.runs.schemas import ReviewItem, Tokens
from dabhand.runs.store import RunStore


class NeedsARun(DabhandError):
    """A call outside any run has met a question, and only a run can wait."""


async def _nothing_to_write() -> None:
    pass


@dataclass(frozen=True)
class RunContext:
    id: str
    caller: Caller
    conversation: str
    today: date
    """Fixed when the run starts, in the user's time zone, so that it holds after a restart."""
    time_zone: str
    emit: Callable[[BaseEvent], None]
    _store: RunStore
    _questions: Questions | None = None
    will_resume: Callable[[], bool] = lambda: False
    """Whether work that is being cut off will be started again, as it is after a restart."""
    flush: Callable[[], Awaitable[None]] = _nothing_to_write
    """Wait until all that has been emitted is in the log."""
    is_resumed: bool = False
    is_replay: bool = False
    is_scheduled: bool = False
    use_model: bool = True
    tokens: Tokens = field(default_factory=Tokens)
    stand_in: Callable[[Question], Answer] | None = None
    """It answers in a skill's test, which waits for no one."""
    is_parallel: bool = False
    """Its calls are meant to overlap others, so code does not wait for its author's sandbox."""
    while_waiting: tuple[Callable[[], AbstractContextManager[object]], ...] = ()
    """Each is entered for as long as a question waits for a person."""

    @property
    def is_in_passing(self) -> bool:
        """It is one call that a program made, and no run has its id."""
        return self._questions is None

    @property
    def zone(self) -> tzinfo | None:
        """None for the server's own, whose name, such as CEST, need not be a zone's."""
        try:
            return ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            return None

    def say(self, text: str, passage: str | None = None) -> str:
        """Put a whole passage in the reply, in place of any of that id, and give its id."""
        passage = passage or f"{self.id}.said"
        self.emit(TextMessageStartEvent(message_id=passage, role="assistant"))
        if text:
            self.emit(TextMessageContentEvent(message_id=passage, delta=text))
        self.emit(TextMessageEndEvent(message_id=passage))
        return passage

    def show(self, kind: str, key: str, content: dict[str, Any]) -> None:
        """Put a card in the reply. A later one of the same kind and key replaces it."""
        self.emit(
            ActivitySnapshotEvent(message_id=f"{kind}:{key}", activity_type=kind, content=content)
        )

    def note(self, key: str, text: str, passing: bool = False) -> None:
        """Put a quiet line in the reply. A later one with the same key replaces or empties it.

        One that is `passing` tells of a wait, and goes when the run ends.
        """
        self.show("note", key, {"text": text, "passing": passing})

    async def ask(self, question: Question) -> Answer:
        """Wait for a person, unless they answered this very question before a restart."""
        if self._questions is None:
            raise NeedsARun("It has to wait for a person.")
        asked = (self.caller.workspace, self.id, question)
        shown = {**question.model_dump(mode="json"), "run": self.id}
        try:
            answer = self.stand_in(question) if self.stand_in else await self._questions.put(*asked)
            if answer is None:
                self.show("question", question.id, shown)
                with ExitStack() as stack:
                    for waiting in self.while_waiting:
                        stack.enter_context(waiting())
                    answer = await self._questions.wait(*asked)
        except asyncio.CancelledError:
            if self.is_parallel and not self.will_resume():
                # Perhaps only its branch was stopped, and then the run must wait no longer.
                await self._questions.withdraw(*asked)
                self.show("question", question.id, {**shown, "withdrawn": True})
            raise
        self.show("question", question.id, {**shown, "answer": answer.model_dump(mode="json")})
        return answer

    async def last_question(self, call: str) -> Question | None:
        questions = self._questions
        return await questions.last_of(self.caller.workspace, self.id, call) if questions else None

    async def set_review(
        self, by: str, items: Sequence[ReviewItem], cleared: Collection[str] = ()
    ) -> None:
        """Replace what `by` has sent to review, and what anyone has said of the `cleared` files."""
        await self._store.set_review(self.caller.workspace, self.id, by, items, cleared)

    def count_tokens(self, sent: int, received: int, cached: int) -> None:
        self.tokens.input_tokens += sent
        self.tokens.output_tokens += received
        self.tokens.cached_tokens += cached
