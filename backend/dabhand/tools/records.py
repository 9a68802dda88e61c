"""One record of each tool call, keyed by run and call id."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, update
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation, own_conversation
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row, now
from dabhand.tools.call import Call


class CallRow(InConversation, Row):
    __tablename__ = "tool_calls"

    run: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str]
    tool: Mapped[str]
    arguments: Mapped[dict[str, Any]]
    edited: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The arguments that a person put in their place."""
    approved: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))
    """The consequences that a person agreed to."""
    times_outside: Mapped[int] = mapped_column(default=0, server_default="0")
    """How often it has begun on an effect outside the conversation."""
    kept: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    error: Mapped[str | None]
    started_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]


class Records:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def open(self, call: Call, tool: str, arguments: dict[str, Any]) -> tuple[CallRow, bool]:
        """The call's record, and whether it is new or was left by an earlier attempt."""
        run = call.run
        with self._db.write(run.caller.workspace) as session:
            own_conversation(session, run.caller, run.conversation)
            if row := session.get(CallRow, _key(call)):
                return row, False
            row = CallRow(
                **_key(call),
                conversation=run.conversation,
                user=run.caller.user,
                tool=tool,
                arguments=arguments,
                edited=None,
                approved=None,
                kept=None,
                ended_at=None,
            )
            session.add(row)
        return row, True

    @threaded
    def approve(
        self, call: Call, consequences: list[str], edited: dict[str, Any] | None
    ) -> CallRow:
        with self._db.write(call.run.caller.workspace) as session:
            row = session.get_one(CallRow, _key(call))
            row.approved = consequences
            if edited is not None:
                row.edited = edited
        return row

    async def go_outside(self, call: Call) -> None:
        await self._set(call, times_outside=CallRow.times_outside + 1)

    async def keep(self, call: Call, work: dict[str, Any]) -> None:
        """Any outside effect so far is now accounted for."""
        await self._set(call, kept=work, times_outside=0)

    async def close(self, call: Call, result: dict[str, Any] | None, error: str | None) -> None:
        await self._set(call, result=result, error=error, ended_at=now())

    @threaded
    def _set(self, call: Call, **values: Any) -> None:
        with self._db.write(call.run.caller.workspace) as session:
            session.execute(update(CallRow).filter_by(**_key(call)).values(**values))


def _key(call: Call) -> dict[str, str]:
    return {"run": call.run.id, "id": call.id}
