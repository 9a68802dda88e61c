"""Every change to a conversation's files, so that a replay can have them as they were."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation
from dabhand.storage.blobs import Blob
from dabhand.storage.rows import Row, new_id, now


class ChangeRow(InConversation, Row):
    __tablename__ = "file_changes"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    run: Mapped[str | None]
    call: Mapped[str | None]
    origin: Mapped[str]
    files: Mapped[dict[str, Any]]
    """By path: its hash and size, or null for one that was removed."""
    at: Mapped[datetime] = mapped_column(default=now)

    @property
    def written(self) -> dict[str, Blob]:
        return {path: Blob(*blob) for path, blob in self.files.items() if blob}

    @property
    def removed(self) -> list[str]:
        return [path for path, blob in self.files.items() if not blob]


_by: ContextVar[tuple[str | None, str | None]] = ContextVar("changed_by", default=(None, None))


@contextmanager
def changes_by(run: str | None, call: str | None) -> Iterator[None]:
    """Calls overlap, so the time alone does not say whose a change is."""
    token = _by.set((run, call))
    try:
        yield
    finally:
        _by.reset(token)


def change_row(
    conversation: str, origin: str, written: Mapping[str, Blob], removed: Collection[str]
) -> ChangeRow:
    run, call = _by.get()
    files = dict.fromkeys(removed) | {path: [b.sha256, b.size] for path, b in written.items()}
    return ChangeRow(conversation=conversation, run=run, call=call, origin=origin, files=files)
