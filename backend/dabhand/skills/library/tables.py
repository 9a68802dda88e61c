from datetime import datetime
from typing import Any

from sqlalchemy import JSON, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from dabhand.storage.rows import NamedInWorkspace, Row, now


class VersionRow(NamedInWorkspace, Row):
    """Of a skill's versions, the one that was approved last is the published one."""

    __tablename__ = "skill_versions"

    name: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    shelf: Mapped[str] = mapped_column(primary_key=True, server_default="library")
    digest: Mapped[str]
    """Names its row in `skill_snapshots`."""
    label: Mapped[dict[str, Any]]
    dossier: Mapped[dict[str, Any]]
    imported_by: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)
    grants: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    approved_by: Mapped[str | None]
    approved_at: Mapped[datetime | None] = mapped_column(index=True)
    override: Mapped[str | None]
    """Why an admin published it although a test failed."""


class SwitchRow(NamedInWorkspace, Row):
    __tablename__ = "skill_switches"

    shelf: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    is_off: Mapped[bool] = mapped_column(default=False)
    is_pinned: Mapped[bool] = mapped_column(default=False)


class LibraryRow(NamedInWorkspace, Row):
    __tablename__ = "libraries"

    revision: Mapped[int] = mapped_column(default=0)
    """Rises with each change to what the agent may see, so that one read tells of any."""
    is_on: Mapped[bool] = mapped_column(default=True)


def revise(session: Session) -> LibraryRow:
    if library := session.scalar(select(LibraryRow).with_for_update()):
        library.revision += 1
    else:
        session.add(library := LibraryRow(revision=1))
    return library
