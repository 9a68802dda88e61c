from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.storage.rows import NamedInWorkspace, Row, now


class VersionRow(NamedInWorkspace, Row):
    """Of a skill's versions, the one that was approved last is the published one."""

    __tablename__ = "skill_versions"

    name: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str]
    """Names its row in `skill_snapshots`."""
    label: Mapped[dict[str, Any]]
    dossier: Mapped[dict[str, Any]]
    imported_by: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)
    grants: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    approved_by: Mapped[str | None]
    approved_at: Mapped[datetime | None] = mapped_column(index=True)
