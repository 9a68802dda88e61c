"""Which copy of each skill a run uses. It keeps to the one that it first used."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import JSON, case, distinct, func, select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import ConversationRow, InConversation
from dabhand.runs.context import RunContext
from dabhand.runs.tables import RunRow, own_run
from dabhand.skills.copies import SnapshotRow
from dabhand.skills.grants import Grants
from dabhand.skills.library.tables import VersionRow
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row


class UseRow(InConversation, Row):
    __tablename__ = "skill_uses"

    run: Mapped[str] = mapped_column(primary_key=True)
    asked_for: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    grants: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """An imported skill's, when the run first used it."""


Counted = tuple[str, bool]
"""A name, and whether the Library keeps that skill's versions."""


class Count(NamedTuple):
    uses: int = 0
    successes: int = 0


_IS_KEPT = SnapshotRow.extras["packages"].as_string().is_not(None)
_COUNTS = (
    select(
        SnapshotRow.name,
        _IS_KEPT,
        func.count(distinct(RunRow.id)),
        func.count(distinct(case((RunRow.status == "done", RunRow.id)))),
    )
    .join(UseRow, UseRow.digest == SnapshotRow.digest)
    .join(RunRow, RunRow.id == UseRow.run)
    .join(ConversationRow, ConversationRow.id == UseRow.conversation)
    .where(~ConversationRow.is_aside)
    .where(RunRow.status != "review")  # No failure: the run that goes on from it is counted.
    # A skill that was removed leaves no count to the next of its name.
    .where(~_IS_KEPT | SnapshotRow.digest.in_(select(VersionRow.digest)))
    .group_by(SnapshotRow.name, _IS_KEPT)
)


class Uses:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def earlier(self, caller: Caller, run: str, asked_for: str) -> SnapshotRow | None:
        query = (
            select(SnapshotRow)
            .join(UseRow, UseRow.digest == SnapshotRow.digest)
            .where(UseRow.run == run, UseRow.asked_for == asked_for)
        )
        with self._db.read(caller.workspace) as session:
            return session.scalar(query)

    @threaded
    def of_run(self, caller: Caller, run: str) -> tuple[datetime, list[SnapshotRow]]:
        """When it began, and its copies."""
        query = select(SnapshotRow).join(UseRow, UseRow.digest == SnapshotRow.digest)
        with self._db.read(caller.workspace) as session:
            began = own_run(session, caller, run).created_at
            used = session.scalars(query.where(UseRow.run == run).order_by(SnapshotRow.name))
            return began, list(used.unique())

    @threaded
    def counts(self, workspace: str, name: str | None = None) -> dict[Counted, Count]:
        query = _COUNTS.where(SnapshotRow.name == name) if name else _COUNTS
        with self._db.read(workspace) as session:
            return {
                (its, bool(kept)): Count(*count) for its, kept, *count in session.execute(query)
            }

    @threaded
    def grants(self, run: RunContext, asked_for: str) -> Grants | None:
        query = select(UseRow.grants).filter_by(run=run.id, asked_for=asked_for)
        with self._db.read(run.caller.workspace) as session:
            grants = session.scalar(query)
        return Grants.model_validate(grants) if grants else None

    @threaded
    def record(
        self, run: RunContext, asked_for: str, copy: SnapshotRow, grants: Grants | None
    ) -> None:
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
                    grants=grants and grants.model_dump(mode="json"),
                )
            )
