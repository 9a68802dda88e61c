"""What a run asks of a person. The question is stored, so the wait outlasts a restart."""

import asyncio
import hashlib
from collections import defaultdict
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, computed_field
from sqlalchemy import select
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.errors import BadInput, Conflict
from dabhand.runs.schemas import UNFINISHED
from dabhand.runs.tables import QuestionRow, RunRow, own_run
from dabhand.storage.database import Database, threaded, uninterrupted
from dabhand.storage.rows import now
from dabhand.text import Body


class Question(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: Literal["approval", "question"]
    call: str
    """The id of the tool call that waits."""
    text: str
    choices: list[str] = []
    """Likely answers to a question. Any other will do too."""
    consequences: list[str] = []
    """What will happen if it is approved."""
    tool: str | None = None
    arguments: dict[str, Any] | None = None
    """The tool's, where the person may edit them."""
    round: int = 0
    """Tells apart the times that one call asks the same thing."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        """A hash of all the rest, so that an answer holds only for what the person was shown."""
        shown = self.model_dump_json(exclude={"id"}, exclude_defaults=True)
        return hashlib.sha256(shown.encode()).hexdigest()[:20]


class Answer(Body):
    approve: bool | None = None
    """For an approval."""
    arguments: dict[str, Any] | None = None
    """To approve with these in place of the tool's."""
    text: str = Field("", max_length=200_000)
    """The answer to a question, or the reason for a rejection."""

    def fitted_to(self, question: Question) -> Self:
        if question.kind == "question" and not self.text.strip():
            raise BadInput("The run has asked a question. Answer it in words.")
        if question.kind == "approval" and self.approve is None:
            raise BadInput("The run is waiting for approval. Approve it or reject it.")
        if not self.approve or self.arguments in (None, question.arguments):
            return self.model_copy(update={"arguments": None})
        if question.arguments is None:
            raise BadInput("This cannot be edited. Approve it as it is, or reject it.")
        return self


class Questions:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._waiters: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    @uninterrupted
    def put(self, workspace: str, run: str, question: Question) -> Answer | None:
        """Set the run waiting, unless this has been answered already."""
        with self._db.write(workspace) as session:
            row = session.get(QuestionRow, {"run": run, "id": question.id})
            if row is None:
                content = question.model_dump(mode="json")
                session.add(QuestionRow(run=run, id=question.id, content=content))
                session.get_one(RunRow, run).status = "waiting"
            return Answer.model_validate(row.answer) if row and row.answer else None

    async def wait(self, workspace: str, run: str, question: Question) -> Answer:
        news = asyncio.Event()
        self._waiters[run].add(news)
        try:
            while (answer := await self.put(workspace, run, question)) is None:
                await news.wait()
                news.clear()
            return answer
        finally:
            self._waiters[run].discard(news)
            if not self._waiters[run]:
                del self._waiters[run]

    @threaded
    def withdraw(self, workspace: str, run: str, question: Question) -> None:
        with self._db.write(workspace) as session:
            unanswered = {row.id: row for row in _asked(session, run) if not row.answer}
            if row := unanswered.pop(question.id, None):
                session.delete(row)
                session.get_one(RunRow, run).status = "waiting" if unanswered else "running"

    @threaded
    def last_of(self, workspace: str, run: str, call: str) -> Question | None:
        with self._db.read(workspace) as session:
            asked = [Question.model_validate(row.content) for row in _asked(session, run)]
        return next((question for question in reversed(asked) if question.call == call), None)

    @threaded
    def open(self, caller: Caller, run: str) -> list[Question]:
        with self._db.read(caller.workspace) as session:
            if own_run(session, caller, run).status not in UNFINISHED:
                return []
            return [
                Question.model_validate(r.content) for r in _asked(session, run) if not r.answer
            ]

    async def answer(self, caller: Caller, run: str, question: str, answer: Answer) -> None:
        await self._keep(caller, run, question, answer)
        for news in self._waiters.get(run, ()):
            news.set()

    @threaded
    def _keep(self, caller: Caller, run: str, question: str, answer: Answer) -> None:
        with self._db.write(caller.workspace) as session:
            run_row = own_run(session, caller, run)
            unanswered = {row.id: row for row in _asked(session, run) if not row.answer}
            if run_row.status not in UNFINISHED or question not in unanswered:
                raise no_longer_open()
            row = unanswered.pop(question)
            row.answer, row.answered_by, row.answered_at = answer.model_dump(), caller.user, now()
            run_row.status = "waiting" if unanswered else "running"


def no_longer_open() -> Conflict:
    return Conflict("The run is not waiting for that. It has been answered, or the run has ended.")


def _asked(session: Session, run: str) -> list[QuestionRow]:
    query = select(QuestionRow).filter_by(run=run).order_by(QuestionRow.asked_at)
    return list(session.scalars(query))
