"""One record of each tool call, keyed by run and call id. Once it has ended, it never changes."""

from asyncio import CancelledError
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, Self

from sqlalchemy import JSON, String, bindparam, select, update
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation, own_conversation
from dabhand.errors import UNEXPECTED, DabhandError
from dabhand.runs.tape import Tape
from dabhand.runs.usage import Usage
from dabhand.storage.database import Database, threaded, uninterrupted
from dabhand.storage.rows import Row, now
from dabhand.tools.call import Call, Rejected, Stopped
from dabhand.tools.discretion import Discretion

Halt = Literal["rejected", "stopped"]


class CallRow(InConversation, Row):
    """It holds no secret in the clear."""

    __tablename__ = "tool_calls"

    run: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str]
    tool: Mapped[str]
    title: Mapped[str | None]
    arguments: Mapped[dict[str, Any]]
    edited: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The arguments that a person put in their place."""
    approved: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))
    """The consequences that a person agreed to."""
    times_outside: Mapped[int] = mapped_column(default=0, server_default="0")
    """How often it has begun on an effect outside the conversation."""
    kept: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    result: Mapped[Any] = mapped_column(JSON(none_as_null=True), nullable=True)
    failure: Mapped[str | None]
    """What its result says went wrong."""
    error: Mapped[str | None]
    """Why it has no result."""
    halt: Mapped[Halt | None] = mapped_column(String)
    """If that was no fault of its own."""
    usage: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    tape: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """What it learned from beyond its conversation. Older records have none."""
    sealed: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """Each column that had a secret removed, whole and encrypted, for a restart or a replay."""
    started_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]

    def gave(self, name: str) -> Any:
        """That field of its result, if it has one. A result may be any JSON value."""
        return self.result.get(name) if isinstance(self.result, dict) else None


@dataclass(frozen=True)
class Record:
    """A call as it really was, secrets and all."""

    id: str
    tool: str
    arguments: dict[str, Any] = field(repr=False)
    edited: dict[str, Any] | None = field(repr=False)
    result: Any = field(repr=False)
    approved: list[str] | None
    times_outside: int
    kept: dict[str, Any] | None = field(repr=False)
    failure: str | None
    error: str | None
    halt: Halt | None
    title: str | None
    tape: dict[str, Any] | None = field(repr=False)
    started_at: datetime
    ended_at: datetime | None

    @property
    def used(self) -> dict[str, Any]:
        """The arguments that it ran with."""
        return self.arguments if self.edited is None else self.edited

    def raise_its_error(self) -> None:
        """As the kind that it was, so that a restart does not take a rejection for a fault."""
        if self.error is not None:
            kinds = {"rejected": Rejected, "stopped": Stopped, None: DabhandError}
            raise kinds[self.halt](self.error)


@dataclass
class Closing:
    """How a call came out, filled in as it goes."""

    title: str | None = None
    result: Any = None
    failure: str | None = None
    error: str | None = None
    halt: Halt | None = None
    usage: Usage = field(default_factory=Usage)
    tape: Tape = field(default_factory=Tape)

    def cut_off_by(self, error: BaseException) -> Self:
        match error:
            case Rejected():
                return replace(self, error=str(error), halt="rejected")
            case Stopped() | CancelledError():
                return replace(self, error="It was stopped.", halt="stopped")
        return replace(self, error=str(error) if isinstance(error, DabhandError) else UNEXPECTED)


# Each call is looked up twice, and building the statement costs more than running it.
_THE_CALL = select(CallRow).filter_by(run=bindparam("run"), id=bindparam("id"))
_GO_OUTSIDE = (
    update(CallRow)
    .where(CallRow.run == bindparam("of"), CallRow.id == bindparam("call"))
    .where(CallRow.ended_at.is_(None))
    .values(times_outside=CallRow.times_outside + 1)
    .execution_options(synchronize_session=False)
)


class Records:
    def __init__(self, database: Database, discretion: Discretion) -> None:
        self._db = database
        self._discretion = discretion

    def whole(self, row: CallRow) -> Record:
        values = {name: getattr(row, name) for name in Record.__dataclass_fields__}
        sealed = (row.sealed or {}).items()
        return Record(**values | {name: self._discretion.unseal(text) for name, text in sealed})

    @uninterrupted
    def open(
        self, call: Call, tool: str, arguments: dict[str, Any], at: datetime
    ) -> tuple[Record, bool]:
        """The call's record, and whether it is new or was left by an earlier attempt."""
        run = call.run
        with self._db.write(run.caller.workspace) as session:
            own_conversation(session, run.caller, run.conversation)
            if row := session.scalar(_THE_CALL, _key(call)):
                return self.whole(row), False
            row = CallRow(
                **_key(call),
                conversation=run.conversation,
                user=run.caller.user,
                tool=tool,
                started_at=at,
            )
            self._put(row, "arguments", arguments)
            session.add(row)
        return self.whole(row), True

    @threaded
    def approve(self, call: Call, consequences: list[str], edited: dict[str, Any] | None) -> Record:
        with self._db.write(call.run.caller.workspace) as session:
            row = session.get_one(CallRow, _key(call))
            if not row.ended_at:
                self._put(row, "approved", consequences)
                if edited is not None:
                    self._put(row, "edited", edited)
        return self.whole(row)

    @threaded
    def go_outside(self, call: Call) -> None:
        with self._db.write(call.run.caller.workspace) as session:
            session.execute(_GO_OUTSIDE, {"of": call.run.id, "call": call.id})

    @threaded
    def keep(self, call: Call, work: dict[str, Any]) -> None:
        """Any outside effect so far is now accounted for."""
        with self._db.write(call.run.caller.workspace) as session:
            if (row := session.scalar(_THE_CALL, _key(call))) and not row.ended_at:
                self._put(row, "kept", work)
                row.times_outside = 0

    @uninterrupted
    def close(self, call: Call, closing: Closing) -> CallRow | None:
        """None if it had ended already, or has gone with its conversation."""
        hidden = self._discretion.hidden
        with self._db.write(call.run.caller.workspace) as session:
            if (row := session.scalar(_THE_CALL, _key(call))) is None or row.ended_at:
                return None
            self._put(row, "result", closing.result)
            self._put(row, "tape", closing.tape.notes)
            row.title, row.failure = hidden(closing.title), hidden(closing.failure)
            row.error, row.usage = hidden(closing.error), closing.usage.model_dump()
            row.halt, row.ended_at = closing.halt, now()
        return row

    @threaded
    def ended_at(self, call: Call) -> datetime | None:
        with self._db.read(call.run.caller.workspace) as session:
            row = session.scalar(_THE_CALL, _key(call))
        return row.ended_at if row else None

    def _put(self, row: CallRow, column: str, value: Any) -> None:
        setattr(row, column, hidden := self._discretion.hidden(value))
        sealed = {name: text for name, text in (row.sealed or {}).items() if name != column}
        if hidden != value:
            sealed[column] = self._discretion.seal(value)
        row.sealed = sealed or None


def _key(call: Call) -> dict[str, str]:
    return {"run": call.run.id, "id": call.id}
