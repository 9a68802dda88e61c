"""One record of each tool call, keyed by run and call id."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, update
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation, own_conversation
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row, now
from dabhand.tools.tool import Call


class CallRow(InConversation, Row):
    __tablename__ = "tool_calls"

    run: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str]
    tool: Mapped[str]
    arguments: Mapped[dict[str, Any]]
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    error: Mapped[str | None]
    started_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]


class Records:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def open(self, call: Call, tool: str, arguments: dict[str, Any]) -> CallRow:
        """The call's record: a new one, or the one that an earlier attempt left."""
        run = call.run
        with self._db.write(run.caller.workspace) as session:
            own_conversation(session, run.caller, run.conversation)
            if (row := session.get(CallRow, {"run": run.id, "id": call.id})) is None:
                row = CallRow(
                    run=run.id,
                    id=call.id,
                    conversation=run.conversation,
                    user=run.caller.user,
                    tool=tool,
                    arguments=arguments,
                    ended_at=None,
                )
                session.add(row)
        return row

    @threaded
    def close(self, call: Call, result: dict[str, Any] | None, error: str | None) -> None:
        with self._db.write(call.run.caller.workspace) as session:
            session.execute(
                update(CallRow)
                .filter_by(run=call.run.id, id=call.id)
                .values(result=result, error=error, ended_at=now())
            )
