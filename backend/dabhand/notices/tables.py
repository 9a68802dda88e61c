from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation
from dabhand.storage.rows import Row, now


class NoticeRow(InConversation, Row):
    __tablename__ = "notices"

    id: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str]
    outcome: Mapped[str]
    subject: Mapped[str]
    text: Mapped[str]
    run: Mapped[str | None]
    files: Mapped[list[Any]]
    is_read: Mapped[bool] = mapped_column(default=False)
    sending: Mapped[str]
    """`due`, `begun` or `over`."""
    unsent: Mapped[str | None]
    at: Mapped[datetime] = mapped_column(default=now, index=True)
