"""Files that were handed to the user, each with the place of every figure in it."""

from pathlib import PurePosixPath

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import File
from dabhand.conversations.tables import own_conversation
from dabhand.errors import NotFound
from dabhand.figures.handing.tables import DeliveryRow
from dabhand.figures.handing.versions import Handing
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded


class Traced(BaseModel):
    model_config = ConfigDict(frozen=True)

    figure: str
    text: str
    place: str
    label: str
    bookmark: int
    """Its position among the file's references, which names its bookmark in a Word file."""
    typed_by_model: list[str]


class Untraced(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: str
    place: str
    context: str
    resembles: list[str]
    """Figures with the same value. That proves nothing, but may say what was meant."""


class Checked(BaseModel):
    """What checking a file against the ledger showed."""

    model_config = ConfigDict(frozen=True)

    traced: list[Traced] = []
    untraced: list[Untraced] = []
    caveats: list[str] = []
    """Where a trace is weaker than it looks."""
    digest: str | None = None


class Delivery(BaseModel):
    """What a download card shows."""

    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    size: int
    traced: int
    untraced: list[Untraced]
    caveats: list[str]


class Deliveries:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def add(self, run: RunContext, file: File, blob: Blob, checked: Checked) -> Delivery:
        row = DeliveryRow(
            conversation=run.conversation,
            run=run.id,
            path=file.path,
            made_from=file.blob.sha256,
            sha256=blob.sha256,
            size=blob.size,
            **checked.model_dump(),
        )
        with self._db.write(run.caller.workspace) as session:
            session.add(row)
        return _card(row)

    @threaded
    def of_run(self, caller: Caller, run: str) -> list[Delivery]:
        """The last version of each file."""
        query = select(DeliveryRow).filter_by(run=run).order_by(DeliveryRow.created_at)
        with self._db.read(caller.workspace) as session:
            return list({row.path: _card(row) for row in session.scalars(query)}.values())

    @threaded
    def of_conversation(self, caller: Caller, conversation: str) -> list[Handing]:
        """Oldest first."""
        row = DeliveryRow
        query = select(row.id, row.run, row.path, row.sha256, row.size, row.created_at)
        query = query.filter_by(conversation=conversation).order_by(row.created_at)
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

    @threaded
    def file(self, caller: Caller, delivery: str) -> tuple[str, File]:
        """Its conversation, and the file as it was handed over."""
        with self._db.read(caller.workspace) as session:
            if (row := session.get(DeliveryRow, delivery)) is None:
                raise NotFound("There is no such file.")
            own_conversation(session, caller, row.conversation)
        return row.conversation, File(row.path, Blob(row.sha256, row.size), "made")


def _card(row: DeliveryRow) -> Delivery:
    name = PurePosixPath(row.path).name
    return Delivery(
        id=row.id,
        name=name,
        size=row.size,
        traced=len(row.traced),
        untraced=row.untraced,
        caveats=row.caveats,
    )
