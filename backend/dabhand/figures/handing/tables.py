from datetime import datetime
from typing import Any

from sqlalchemy import true
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation
from dabhand.storage.rows import Row, new_id, now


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
    decisions: Mapped[list[Any]] = mapped_column(server_default="[]")
    from_data: Mapped[bool] = mapped_column(server_default=true())
    is_shown: Mapped[bool] = mapped_column(server_default=true())
    """Otherwise it was saved to the drive, and had no card."""
    created_at: Mapped[datetime] = mapped_column(default=now)
