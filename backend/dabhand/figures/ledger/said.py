"""The numbers that the user has written in a conversation. A filled form is a message too."""

from collections.abc import Iterator
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from dabhand.conversations.tables import MessageRow
from dabhand.figures.ledger.figure import Entry, Given, given
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand.tools.records import CallRow
from dabhand_kit.handing.numbers import amount, figures_in

_CHARACTERS_EACH_SIDE = 100


class Said:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def numbers(self, run: RunContext) -> dict[Decimal, Entry]:
        """By value, each with the latest words that hold it. "20%" gives both 0.2 and 20."""
        with self._db.read(run.caller.workspace) as session:
            texts = said_in(session, run.conversation)
        lines = (line for text in texts for line in text.splitlines())
        return {Decimal(entry.value): entry for line in lines for entry in _entries(line)}


def said_in(session: Session, conversation: str) -> list[str]:
    """The user's messages, and their answers to questions, oldest first."""
    here = {"conversation": conversation}
    messages = select(MessageRow.created_at, MessageRow.text).filter_by(role="user", **here)
    asked = select(CallRow.started_at, CallRow.result).filter_by(tool="ask_user", **here)
    texts = [(when, text) for when, text in session.execute(messages)]
    texts += [(when, one["answer"]) for when, one in session.execute(asked) if one]
    return [text for _, text in sorted(texts)]


def _entries(line: str) -> Iterator[Entry]:
    for number in figures_in(line):
        start = max(number.start - _CHARACTERS_EACH_SIDE, 0)
        words = line[start : number.end + _CHARACTERS_EACH_SIDE].strip()
        for value in {amount(number.text), amount(number.text.removesuffix("%"))}:
            yield given("number", "Given in your message", value, Given(by="message", words=words))
