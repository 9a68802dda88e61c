from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.tables import InConversation
from dabhand.storage.rows import NamedInWorkspace, Row


class AddedRow(NamedInWorkspace, Row):
    """A module or an endpoint that was added on the page. Headers are kept as a secret."""

    __tablename__ = "added_tools"

    name: Mapped[str] = mapped_column(primary_key=True)
    source: Mapped[str | None]
    endpoint: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    by_admin: Mapped[bool]


class ModuleRow(NamedInWorkspace, Row):
    """A module as it was first described. It outlasts its file, for replay."""

    __tablename__ = "tool_modules"

    version: Mapped[str] = mapped_column(primary_key=True)
    source: Mapped[str]
    description: Mapped[dict[str, Any]]


class UseRow(InConversation, Row):
    """Which version of its module a call ran."""

    __tablename__ = "tool_uses"

    run: Mapped[str] = mapped_column(primary_key=True)
    call: Mapped[str] = mapped_column(primary_key=True)
    tool: Mapped[str]
    origin: Mapped[str]
    version: Mapped[str]
