"""Files that were handed to the user, each with the place of every figure in it."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import File
from dabhand.conversations.tables import ConversationRow, own_conversation
from dabhand.errors import NotFound
from dabhand.figures.handing.checked import Checked, Untraced
from dabhand.figures.handing.tables import DeliveryRow
from dabhand.figures.handing.versions import Handing
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded

_MOST_ON_A_CARD = 200


class Delivery(BaseModel):
    """What a download card shows."""

    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    size: int
    traced: int
    untraced: list[Untraced]
    """The first few."""
    untraced_count: int = 0
    caveats: list[str]
    decisions: list[str] = []
    checked: bool = True
    """False for a file that was made from no source data, which gets no badge and no warning."""


class Figures(Checked):
    """Every figure of a delivered file."""

    conversation: str


@dataclass(frozen=True)
class Handed:
    id: str
    file: File
    figures: Figures


class Deliveries:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def add(
        self, run: RunContext, file: File, blob: Blob, checked: Checked, is_shown: bool = True
    ) -> Delivery:
        row = DeliveryRow(
            conversation=run.conversation,
            run=run.id,
            path=file.path,
            made_from=file.blob.sha256,
            sha256=blob.sha256,
            size=blob.size,
            is_shown=is_shown,
            **checked.model_dump(),
        )
        with self._db.write(run.caller.workspace) as session:
            session.add(row)
        return _card(row)

    @threaded
    def of_run(self, caller: Caller, run: str) -> list[Delivery]:
        """The last version of each file."""
        query = (
            select(DeliveryRow).filter_by(run=run, is_shown=True).order_by(DeliveryRow.created_at)
        )
        with self._db.read(caller.workspace) as session:
            return list({row.path: _card(row) for row in session.scalars(query)}.values())

    @threaded
    def of_conversation(self, caller: Caller, conversation: str) -> list[Handing]:
        """Oldest first."""
        row = DeliveryRow
        query = select(row.id, row.run, row.path, row.sha256, row.size, row.created_at)
        query = query.filter_by(conversation=conversation, is_shown=True).order_by(row.created_at)
        with self._db.read(caller.workspace) as session:
            own_conversation(session, caller, conversation)
            return [Handing(*found) for found in session.execute(query)]

    @threaded
    def made_from(self, run: RunContext, sha256: str) -> Blob | None:
        """What the user was last given for a file with this content."""
        query = select(DeliveryRow).filter_by(conversation=run.conversation, made_from=sha256)
        with self._db.read(run.caller.workspace) as session:
            row = session.scalars(query.order_by(DeliveryRow.created_at.desc())).first()
            return Blob(row.sha256, row.size) if row else None

    async def content(self, caller: Caller, delivery: str) -> tuple[str, Blob]:
        _, file = await self.file(caller, delivery)
        return file.path, file.blob

    async def file(self, caller: Caller, delivery: str) -> tuple[str, File]:
        """Its conversation, and the file as it was handed over."""
        row = await self._own(caller, delivery)
        return row.conversation, _file(row)

    async def figures(self, caller: Caller, delivery: str) -> Figures:
        return Figures.model_validate(await self._own(caller, delivery), from_attributes=True)

    @threaded
    def find(self, caller: Caller, most: int, **having: str) -> list[Handed]:
        """This user's files that have these values, the latest first, and each content once."""
        row = DeliveryRow
        query = (
            select(row.sha256, row.id)
            .filter_by(**having)
            .join(ConversationRow, ConversationRow.id == row.conversation)
            .where(ConversationRow.user == caller.user)
            .order_by(ConversationRow.is_aside, row.created_at.desc())  # A replay's come last.
        )
        ids: dict[str, str] = {}
        with self._db.read(caller.workspace) as session:
            for sha256, id in session.execute(query):
                ids.setdefault(sha256, id)
            rows = [session.get_one(row, id) for id in list(ids.values())[:most]]
        return [
            Handed(r.id, _file(r), Figures.model_validate(r, from_attributes=True)) for r in rows
        ]

    @threaded
    def _own(self, caller: Caller, delivery: str) -> DeliveryRow:
        with self._db.read(caller.workspace) as session:
            if (row := session.get(DeliveryRow, delivery)) is None:
                raise NotFound("There is no such file.")
            own_conversation(session, caller, row.conversation)
        return row


def _file(row: DeliveryRow) -> File:
    return File(row.path, Blob(row.sha256, row.size), "made")


def _card(row: DeliveryRow) -> Delivery:
    return Delivery(
        id=row.id,
        name=PurePosixPath(row.path).name,
        size=row.size,
        traced=len(row.traced),
        untraced=row.untraced[:_MOST_ON_A_CARD],
        untraced_count=len(row.untraced),
        caveats=row.caveats,
        decisions=row.decisions,
        checked=row.from_data,
    )
