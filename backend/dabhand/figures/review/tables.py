from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import KeyedInConversation
from dabhand.storage.rows import InWorkspace, Row


class DecisionRow(InWorkspace, Row):
    """It outlasts the conversation in which it was made."""

    __tablename__ = "decisions"

    id: Mapped[str] = mapped_column(primary_key=True)
    sha256: Mapped[str] = mapped_column(index=True)
    """Of its first subject. A label has none, since it holds for every file."""
    run: Mapped[str] = mapped_column(index=True)
    user: Mapped[str]
    content: Mapped[dict[str, Any]]


class PileRow(KeyedInConversation, Row):
    __tablename__ = "review_piles"

    key: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[dict[str, Any]]
    read_at: Mapped[datetime]
