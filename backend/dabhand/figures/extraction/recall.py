"""What a conversation has read from each file, so that nothing is read twice."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace

from pydantic import BaseModel
from sqlalchemy import select

from dabhand.conversations.files import File
from dabhand.figures.extraction.tables import ReadingRow
from dabhand.figures.ledger.figure import digest_of
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand_kit.reading.document import DateOrder
from dabhand_kit.reading.fields import Field, Finding


class Answer(BaseModel):
    """What came of looking for one field."""

    finding: Finding | None
    by_model: bool


class Known(BaseModel):
    """Of one file's content, whatever its name."""

    orders_shown: list[DateOrder]
    lacks_order: bool
    answers: dict[str, Answer] = {}
    """By `question`."""


def question(field: Field, file: File, orders: Sequence[DateOrder] | None) -> str:
    """`orders` is given where the file's dates depend on its name and on its neighbours."""
    setting = None if orders is None else [file.path, *map(asdict, orders)]
    return digest_of([asdict(replace(field, required=True)), setting])


class Recall:
    """What the rules read alone is kept apart, since a model may find more."""

    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def of(self, run: RunContext, files: Collection[File], with_model: bool) -> dict[str, Known]:
        """By each content's hash."""
        query = select(ReadingRow).filter_by(conversation=run.conversation, with_model=with_model)
        wanted = ReadingRow.sha256.in_({file.blob.sha256 for file in files})
        with self._db.read(run.caller.workspace) as session:
            rows = session.scalars(query.where(wanted))
            return {row.sha256: Known.model_validate(row.known) for row in rows}

    @threaded
    def keep(self, run: RunContext, file: File, with_model: bool, known: Known) -> None:
        key = {"conversation": run.conversation, "sha256": file.blob.sha256}
        with self._db.write(run.caller.workspace) as session:
            session.merge(ReadingRow(**key, with_model=with_model, known=known.model_dump()))
