"""Stored summaries. Each is named by the messages that it stands for, so it fits any branch."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import KeyedInConversation
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row


@dataclass(frozen=True)
class Summary:
    covers: int
    """How many messages, from the first."""
    digest: str
    text: str


class SummaryRow(KeyedInConversation, Row):
    __tablename__ = "summaries"

    digest: Mapped[str] = mapped_column(primary_key=True)
    covers: Mapped[int]
    text: Mapped[str]


class Summaries:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def all(self, run: RunContext) -> list[Summary]:
        query = select(SummaryRow).filter_by(conversation=run.conversation)
        with self._db.read(run.caller.workspace) as session:
            return [Summary(row.covers, row.digest, row.text) for row in session.scalars(query)]

    @threaded
    def add(self, run: RunContext, summary: Summary) -> None:
        row = SummaryRow(
            workspace=run.caller.workspace, conversation=run.conversation, **vars(summary)
        )
        with self._db.write(run.caller.workspace) as session:
            session.merge(row)
