"""What a workspace has read from each file's content, so that nothing is read twice."""

from collections.abc import Collection
from pathlib import PurePosixPath

from pydantic import BaseModel
from sqlalchemy import delete, select

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import File
from dabhand.figures.extraction.by_rule import ByRule, Content
from dabhand.figures.extraction.edition import edition
from dabhand.figures.extraction.tables import KnownRow, ReadingRow
from dabhand.figures.ledger.figure import digest_of
from dabhand.models.endpoint import Endpoint
from dabhand.runs.context import RunContext
from dabhand.storage.database import Database, threaded
from dabhand_kit.reading.fields import Finding


class Known(BaseModel):
    """Of one content, for one model or for none. The keys are digests of what was asked."""

    content: Content | None = None
    by_rule: dict[str, ByRule] = {}
    """For all the fields together, since each helps to tell the others apart."""
    claims: dict[str, Finding | None] = {}
    """For each field alone, where the model found one record."""
    records: dict[str, list[dict[str, Finding]]] = {}
    """For all the fields together, where it found several."""


class Recall:
    def __init__(self, database: Database, sandbox_image: str) -> None:
        self._db = database
        self._sandbox_image = sandbox_image

    @threaded
    def of(
        self, run: RunContext, files: Collection[File], model: Endpoint | None
    ) -> dict[File, tuple[str, Known]]:
        """Each file's key, and what is known under it. The conversation is now their reader."""
        reader = digest_of([edition(self._sandbox_image), model and [model.provider, model.name]])
        # The name's ending decides between kinds of plain text that look alike.
        keys = {
            file: digest_of([reader, file.blob.sha256, PurePosixPath(file.path).suffix.lower()])
            for file in files
        }
        with self._db.write(run.caller.workspace) as session:
            own = select(ReadingRow.sha256).filter_by(conversation=run.conversation)
            new = {file.blob.sha256 for file in files}.difference(session.scalars(own))
            session.add_all(ReadingRow(conversation=run.conversation, sha256=one) for one in new)
            rows = session.scalars(select(KnownRow).where(KnownRow.key.in_(keys.values())))
            # A skill's test must count what reading costs, whichever version read it first.
            is_afresh = run.is_replay or (model and run.caller.scratch_drive)
            known = {} if is_afresh else {row.key: row.known for row in rows}
        return {file: (key, Known.model_validate(known.get(key, {}))) for file, key in keys.items()}

    @threaded
    def keep(self, caller: Caller, file: File, key: str, known: Known) -> None:
        if caller.scratch_drive:
            return
        row = {"key": key, "sha256": file.blob.sha256, "known": known.model_dump(mode="json")}
        with self._db.write(caller.workspace) as session:
            session.merge(KnownRow(workspace=caller.workspace, **row))

    @threaded
    def forget(self, caller: Caller, conversation: str) -> None:
        """What no other conversation has read, since it quotes this one's files."""
        others = select(ReadingRow.sha256).where(ReadingRow.conversation != conversation)
        with self._db.write(caller.workspace) as session:
            session.execute(delete(KnownRow).where(KnownRow.sha256.not_in(others)))
