"""What the sandbox makes of one file: the rules' findings, and the text for a model."""

from collections.abc import Sequence
from dataclasses import asdict

from pydantic import BaseModel

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand_kit.raw_tables import RawTable
from dabhand_kit.reading.document import Document
from dabhand_kit.reading.fields import Field
from dabhand_kit.reading.habits import Habits, Hints
from dabhand_kit.reading.rules.records import Part


class Refusal(BaseModel):
    predicate: str
    is_document: bool


class Content(BaseModel):
    """What holds for a file whichever fields are wanted."""

    refusal: Refusal | None = None
    format: str = ""
    wording: str = ""
    """A hash of its words, which is the same in whatever format it is saved."""
    unread: list[str] = []
    habits: Habits = Habits()


class ByRule(BaseModel):
    parts: list[Part] = []
    tables: list[RawTable] = []
    tabled: list[str] = []
    """The fields that came from a raw table. A model is not asked for them."""
    labels: list[str] = []
    """Those of the fields' labels whose words are all in the document."""


class Opened(BaseModel):
    content: Content
    by_rule: ByRule = ByRule()
    document: Document | None = None
    """None if it was not wanted, or is too large to leave the sandbox."""


async def read_by_rule(
    readers: Readers,
    conversation: str,
    file: File,
    fields: Sequence[Field],
    hints: Hints,
    with_text: bool,
) -> Opened:
    """Raises `UnreadableFile` only for what may go better another time, such as a time limit."""
    reply = await readers.run(
        conversation,
        "read_fields",
        file,
        Opened,
        name=file.path,
        fields=[asdict(field) for field in fields],
        hints=asdict(hints),
        with_text=with_text,
    )
    return reply.result
