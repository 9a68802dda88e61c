from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import KeyedInConversation
from dabhand.storage.rows import NamedInWorkspace, Row


class ReadingRow(KeyedInConversation, Row):
    """That a conversation has read this content, as a file or inside a zip."""

    __tablename__ = "readings"

    sha256: Mapped[str] = mapped_column(primary_key=True)


class KnownRow(NamedInWorkspace, Row):
    """What came of it. It lasts while some conversation has a reading of that content."""

    __tablename__ = "known_contents"

    key: Mapped[str] = mapped_column(primary_key=True)
    sha256: Mapped[str]
    known: Mapped[dict[str, Any]]
