from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation, KeyedInConversation
from dabhand.storage.rows import Row, new_id, now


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
    formula: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))
    typed_by_model: Mapped[list[Any]]


class ReadingRow(KeyedInConversation, Row):
    __tablename__ = "readings"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    with_model: Mapped[bool] = mapped_column(primary_key=True)
    known: Mapped[dict[str, Any]]


class DeliveryRow(InConversation, Row):
    __tablename__ = "deliveries"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    run: Mapped[str] = mapped_column(index=True)
    path: Mapped[str]
    sha256: Mapped[str]
    size: Mapped[int]
    made_from: Mapped[str | None]
    """The hash of the conversation's own copy, which keeps its references."""
    digest: Mapped[str | None] = mapped_column(index=True)
    traced: Mapped[list[Any]]
    untraced: Mapped[list[Any]]
    caveats: Mapped[list[Any]]
    created_at: Mapped[datetime] = mapped_column(default=now)
