from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import KeyedInConversation
from dabhand.storage.rows import Row


class ReadingRow(KeyedInConversation, Row):
    __tablename__ = "readings"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    with_model: Mapped[bool] = mapped_column(primary_key=True)
    known: Mapped[dict[str, Any]]
