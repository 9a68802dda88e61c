from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.storage.rows import InWorkspace, NamedInWorkspace, Row, new_id, now


class DriveFileRow(NamedInWorkspace, Row):
    __tablename__ = "drive_files"

    path: Mapped[str] = mapped_column(primary_key=True)
    sha256: Mapped[str]
    size: Mapped[int]
    saved_at: Mapped[datetime] = mapped_column(default=now)


class DriveFolderRow(NamedInWorkspace, Row):
    """A folder with something in it needs no row."""

    __tablename__ = "drive_folders"

    path: Mapped[str] = mapped_column(primary_key=True)


class BinRow(InWorkspace, Row):
    __tablename__ = "drive_bin"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    path: Mapped[str]
    reason: Mapped[str]
    user: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)
    files: Mapped[dict[str, Any]]
    """The hash and size at each path."""
    folders: Mapped[list[Any]]
