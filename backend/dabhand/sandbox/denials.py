"""What code was refused: the words for it, and the record."""

import re
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller, Grant
from dabhand.conversations.tables import InConversation
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import MODEL, Author, Denial, Outcome
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row, new_id, now

_MOST_LISTED = 50
_NO_ROUTE = re.compile("Network is unreachable|failure in name resolution|ENETUNREACH|EAI_AGAIN")


def remedy(author: Author, key: str) -> str:
    """The sentence that ends each of a skill's denials."""
    if author.tool:
        return f'To allow it, add "{key}" to its permissions.'
    if not author.grantee:
        return f"To allow it, list it under `capabilities: {key}` in {author.skill}'s SKILL.md."
    grant = "an admin can grant it on the skill's page in the Library"
    if author.key == MODEL.key:
        return f"Only scripts that run_script runs get what is granted. For commands too, {grant}."
    return f"To allow it, {grant}."


def no_network(author: Author, host: str, port: int, is_tls: bool) -> Denial:
    target = host if port in (80, 443) else f"{f'[{host}]' if ':' in host else host}:{port}"
    if author.tool:
        how, word = ("", "network:https") if is_tls else (" other than by HTTPS", "network")
        message = f"It may not connect to {target}{how}. {remedy(author, f'{word}:{target}')}"
        return Denial(capability="network", target=target, message=message)
    message = (
        f"The skill has no network capability for {target}. {remedy(author, 'network')}"
        if author.skill or author.grantee
        else f"This code has no network capability, so it cannot reach {target}. "
        "Only a script of a skill that declares the host can, when run_script runs it. "
        "If a skill gave this command, pass its name as `skill`."
    )
    return Denial(capability="network", target=target, message=message)


def round_the_proxy(outcome: Outcome) -> list[Denial]:
    """No one sees such a try but the code itself, so this goes by how it failed."""
    if not (outcome.exit_code and _NO_ROUTE.search(outcome.stderr[-2000:])):
        return []
    message = (
        "There is no network capability for direct connections. "
        "A skill's scripts reach the hosts that it is allowed through the proxy in $HTTPS_PROXY."
    )
    return [Denial(capability="network", target="a direct connection", message=message)]


class DenialRow(InConversation, Row):
    __tablename__ = "denials"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    run: Mapped[str]
    skill: Mapped[str | None]
    tool: Mapped[str | None]
    capability: Mapped[str]
    target: Mapped[str]
    message: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now, index=True)


class RecordedDenial(Denial):
    at: datetime
    conversation: str
    skill: str | None
    tool: str | None
    """A Python tool's name. With neither that nor a skill's, it was the model's own code."""


class Denials:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def record(self, run: RunContext, author: Author, denials: Sequence[Denial]) -> None:
        who = {"skill": author.skill or author.grantee, "tool": author.tool}
        with self._db.write(run.caller.workspace) as session:
            session.add_all(
                DenialRow(conversation=run.conversation, run=run.id, **who, **dict(denial))
                for denial in denials
            )

    @threaded
    def of(self, caller: Caller, conversation: str) -> list[Denial]:
        with self._db.read(caller.workspace) as session:
            rows = session.scalars(select(DenialRow).filter_by(conversation=conversation))
            return [Denial.model_validate(row, from_attributes=True) for row in rows]

    @threaded
    def latest(self, caller: Caller) -> list[RecordedDenial]:
        caller.require(Grant.MANAGE_TOOLS)
        with self._db.read(caller.workspace) as session:
            rows = session.scalars(
                select(DenialRow).order_by(DenialRow.at.desc()).limit(_MOST_LISTED)
            )
            return [RecordedDenial.model_validate(row, from_attributes=True) for row in rows]
