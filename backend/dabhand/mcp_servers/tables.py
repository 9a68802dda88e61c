from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.storage.rows import NamedInWorkspace, Row


class ServerRow(NamedInWorkspace, Row):
    """A server that was added on the page. Its variables and headers are kept as a secret."""

    __tablename__ = "mcp_servers"

    name: Mapped[str] = mapped_column(primary_key=True)
    entry: Mapped[dict[str, Any]]
    by_admin: Mapped[bool]


class ListingRow(NamedInWorkspace, Row):
    """The tools that a server last listed, so that a restart need not wait for it."""

    __tablename__ = "mcp_listings"

    name: Mapped[str] = mapped_column(primary_key=True)
    target: Mapped[str]
    """A hash of the address or command that gave them."""
    tools: Mapped[list[Any]]
