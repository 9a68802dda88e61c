"""Which copy of each skill a run uses. It keeps to the one that it first used."""

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation
from dabhand.runs.context import RunContext
from dabhand.skills.copies import SnapshotRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row


class UseRow(InConversation, Row):
    __tablename__ = "skill_uses"

    run: Mapped[str] = mapped_column(primary_key=True)
    asked_for: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]


class Uses:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def earlier(self, run: RunContext, asked_for: str) -> SnapshotRow | None:
        query = (
            select(SnapshotRow)
            .join(UseRow, UseRow.digest == SnapshotRow.digest)
            .where(UseRow.run == run.id, UseRow.asked_for == asked_for)
        )
        with self._db.read(run.caller.workspace) as session:
            return session.scalar(query)

    @threaded
    def record(self, run: RunContext, asked_for: str, copy: SnapshotRow) -> None:
        copy.workspace = workspace = run.caller.workspace
        with self._db.write(workspace) as session:
            if not copy.is_imported:  # That was kept when it was imported.
                session.merge(copy)
            session.merge(
                UseRow(
                    workspace=workspace,
                    conversation=run.conversation,
                    run=run.id,
                    asked_for=asked_for,
                    digest=copy.digest,
                )
            )
