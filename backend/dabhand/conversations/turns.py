"""Adding a turn to the message tree. It is done in the transaction that starts or ends its run."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from dabhand.accounts.caller import Caller
from dabhand.conversations.mentions import gist
from dabhand.conversations.search import make_findable
from dabhand.conversations.tables import FileRow, MessageRow, own_conversation
from dabhand.errors import NotFound
from dabhand.storage.rows import new_id, now
from dabhand.wording import shortened

_UPLOADS = select(FileRow).filter_by(conversation=bindparam("of"), origin="upload")


@dataclass(frozen=True)
class Said:
    """A new message. It follows the reply `parent`, or else the head."""

    text: str
    parent: str | None = None


@dataclass(frozen=True)
class Edited:
    """Another version of a person's message, with the same attachments."""

    message: str
    text: str


@dataclass(frozen=True)
class Regenerated:
    """Another version of the reply that a run wrote."""

    run: str


Turn = Said | Edited | Regenerated


def open_turn(session: Session, caller: Caller, conversation: str, turn: Turn, run: str) -> None:
    """Add what the person asks, and the empty reply that `run` will fill, as the new head."""
    row = own_conversation(session, caller, conversation)
    uploads = session.scalars(_UPLOADS, {"of": conversation}).all()
    match turn:
        case Said(text, parent):
            after = _message(session, conversation, parent, "assistant").id if parent else row.head
            unsent = [file.path for file in uploads if not file.message]
            asked = _ask(session, conversation, after, text, unsent)
        case Edited(message, text):
            old = _message(session, conversation, message, "user")
            kept = {file.path for file in uploads}.intersection(old.attachments)
            asked = _ask(session, conversation, old.parent, text, list(kept))
        case Regenerated(earlier):
            old = session.scalars(select(MessageRow).filter_by(run=earlier)).one()
            asked = session.get_one(MessageRow, old.parent)
    attached = set(asked.attachments)
    for file in uploads:
        if file.path in attached:
            file.message = asked.id
    row.head, row.updated_at = new_id(), now()
    row.title = row.title or shortened(" ".join(gist(asked.text).split()), 60)
    session.add(
        MessageRow(
            id=row.head, conversation=conversation, parent=asked.id, role="assistant", run=run
        )
    )


def add_late_files(session: Session, caller: Caller, conversation: str) -> list[str]:
    """Put the unsent uploads with the message that the head answers, and give their paths."""
    if (head := own_conversation(session, caller, conversation).head) is None:
        return []
    asked = session.get_one(MessageRow, session.get_one(MessageRow, head).parent)
    unsent = [file for file in session.scalars(_UPLOADS, {"of": conversation}) if not file.message]
    for file in unsent:
        file.message = asked.id
    paths = sorted(file.path for file in unsent)
    asked.attachments = sorted({*asked.attachments, *paths})
    return paths


def close_turn(session: Session, run: str, answer: str) -> None:
    for reply in session.scalars(select(MessageRow).filter_by(run=run)):
        reply.text = answer
        make_findable(session, reply)


def _message(session: Session, conversation: str, id: str, role: str) -> MessageRow:
    row = session.scalar(select(MessageRow).filter_by(id=id, conversation=conversation, role=role))
    if row is None:
        what = "message of yours" if role == "user" else "reply"
        raise NotFound(f"This conversation has no such {what}.")
    return row


def _ask(
    session: Session, conversation: str, parent: str | None, text: str, attachments: Sequence[str]
) -> MessageRow:
    asked = MessageRow(
        id=new_id(),
        conversation=conversation,
        parent=parent,
        role="user",
        text=text,
        attachments=sorted(attachments),
    )
    session.add(asked)
    make_findable(session, asked)
    return asked
