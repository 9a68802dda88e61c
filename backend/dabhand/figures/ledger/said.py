"""The numbers that the user has written in a conversation. A filled form is a message too."""

from collections.abc import Iterator
from decimal import Decimal

from sqlalchemy import select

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
        here = {"conversation": run.conversation}
        messages = select(MessageRow.created_at, MessageRow.text).filter_by(role="user", **here)
        asked = select(CallRow.started_at, CallRow.result).filter_by(tool="ask_user", **here)
        with self._db.read(run.caller.workspace) as session:
            texts = [(when, text) for when, text in session.execute(messages)]
            texts += [(when, one["answer"]) for when, one in session.execute(asked) if one]
        lines = (line for _, text in sorted(texts) for line in text.splitlines())
        return {Decimal(entry.value): entry for line in lines for entry in _entries(line)}


def _entries(line: str) -> Iterator[Entry]:
    for number in figures_in(line):
        start = max(number.start - _CHARACTERS_EACH_SIDE, 0)
        words = line[start : number.end + _CHARACTERS_EACH_SIDE].strip()
        for value in {amount(number.text), amount(number.text.removesuffix("%"))}:
            yield given("number", "Given in your message", value, Given(by="message", words=words))
