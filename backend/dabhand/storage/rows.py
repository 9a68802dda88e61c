"""The base of every table."""

import uuid
from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, ForeignKey, MetaData, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


def new_id() -> str:
    return uuid.uuid4().hex


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    """SQLite forgets a time's zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


class Row(DeclarativeBase):
    # Constraints need names before a migration can change them on SQLite.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        datetime: UtcTime,
        int: BigInteger,
        dict[str, Any]: JSON,
        list[Any]: JSON,
    }


class WorkspaceRow(Row):
    __tablename__ = "workspaces"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]


class InWorkspace:
    """A row that only its own workspace's sessions can see. `Database` fills the column in."""

    workspace: Mapped[str] = mapped_column(ForeignKey("workspaces.id"), sort_order=-1)


class NamedInWorkspace(InWorkspace):
    """The same, for a row whose key is only unique within its workspace."""

    workspace: Mapped[str] = mapped_column(
        ForeignKey("workspaces.id"), primary_key=True, sort_order=-1
    )
