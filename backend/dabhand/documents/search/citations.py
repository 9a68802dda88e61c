"""What an answer's links stand for. Each keeps its passage, and so outlasts the file."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.accounts.caller import Caller
from dabhand.conversations.paths import DRIVE, is_within
from dabhand.conversations.tables import ConversationRow, InConversation
from dabhand.documents.search.ranking import Found
from dabhand.documents.search.sources import Sources
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row


class CitationRow(InConversation, Row):
    __tablename__ = "citations"

    id: Mapped[str] = mapped_column(primary_key=True)
    path: Mapped[str]
    sha256: Mapped[str]
    place: Mapped[str]
    text: Mapped[str]


class Citation(BaseModel):
    conversation: str
    path: str
    """Where the file is now, if it has been moved."""
    place: str
    text: str
    state: Literal["same", "changed", "gone"]


class Citations:
    def __init__(self, database: Database, sources: Sources) -> None:
        self._db = database
        self._sources = sources

    @threaded
    def keep(self, caller: Caller, conversation: str, found: Sequence[Found]) -> list[str]:
        """Gives their ids. In one conversation, a passage always gets the same."""
        rows = [_row(conversation, one) for one in found]
        with self._db.write(caller.workspace) as session:
            kept = set(session.scalars(select(CitationRow.id).filter_by(conversation=conversation)))
            session.add_all({row.id: row for row in rows if row.id not in kept}.values())
        return [row.id for row in rows]

    async def follow(self, caller: Caller, id: str) -> Citation | None:
        if not (row := await self._get(caller, id)):
            return None
        if is_within(row.path, DRIVE):
            files = await self._sources.on_drive(caller)
        else:
            files = await self._sources.own(caller, row.conversation)
        same = [file.path for file in files if file.blob.sha256 == row.sha256]
        is_there = any(file.path == row.path for file in files)
        return Citation(
            conversation=row.conversation,
            path=same[0] if same and row.path not in same else row.path,
            place=row.place,
            text=row.text,
            state="same" if same else "changed" if is_there else "gone",
        )

    @threaded
    def _get(self, caller: Caller, id: str) -> CitationRow | None:
        own = select(CitationRow).join(ConversationRow).where(ConversationRow.user == caller.user)
        with self._db.read(caller.workspace) as session:
            return session.scalar(own.where(CitationRow.id == id))


def _row(conversation: str, found: Found) -> CitationRow:
    columns = {
        "conversation": conversation,
        "path": found.file.path,
        "sha256": found.file.blob.sha256,
        "place": found.passage.place,
        "text": found.passage.text,
    }
    digest = hashlib.sha256(repr(columns).encode()).digest()
    return CitationRow(id=base64.b32encode(digest).decode()[:10].lower(), **columns)
