"""A file's content as it was when a conversation read it, whatever became of the file since."""

from sqlalchemy import or_, select

from dabhand.accounts.caller import Caller
from dabhand.conversations.tables import FileRow, own_conversation
from dabhand.errors import NotFound
from dabhand.figures.extraction.tables import ReadingRow
from dabhand.figures.ledger.tables import FigureRow
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import Database, threaded


class Contents:
    def __init__(self, database: Database, blobs: Blobs) -> None:
        self._db = database
        self._blobs = blobs

    @threaded
    def get(self, caller: Caller, conversation: str, sha256: str) -> Blob:
        """Knowing a hash is not enough: a row of this conversation must name it."""
        origins = (FigureRow.source, FigureRow.given)
        namings = [
            select(FileRow).filter_by(sha256=sha256),
            select(ReadingRow).filter_by(sha256=sha256),
            select(FigureRow).where(or_(*(o["sha256"].as_string() == sha256 for o in origins))),
        ]
        with self._db.read(caller.workspace) as session:
            own_conversation(session, caller, conversation)
            is_named = any(
                session.scalar(naming.filter_by(conversation=conversation).limit(1))
                for naming in namings
            )
        if not (blob := is_named and self._blobs.find(sha256)):
            raise NotFound("This conversation no longer has that file. Attach it again.")
        return blob
