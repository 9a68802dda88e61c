from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import KeyedInConversation
from dabhand.storage.rows import Row, now


class FigureRow(KeyedInConversation, Row):
    __tablename__ = "figures"
    __table_args__ = (UniqueConstraint("conversation", "key"),)

    number: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
    kind: Mapped[str]
    type: Mapped[str]
    label: Mapped[str]
    value: Mapped[str]
    source: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    given: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    formula: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))
    table: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    note: Mapped[str] = mapped_column(server_default="")
    typed_by_model: Mapped[list[Any]]
    recorded_at: Mapped[datetime] = mapped_column(default=now, nullable=True)
