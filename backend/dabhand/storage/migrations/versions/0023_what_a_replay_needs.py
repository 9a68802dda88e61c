"""What a replay needs."""

import uuid
from collections import defaultdict
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def upgrade() -> None:
    op.add_column("tool_calls", sa.Column("tape", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("skill_uses", sa.Column("grants", sa.JSON(none_as_null=True), nullable=True))
    at = sa.Column("recorded_at", sa.DateTime(timezone=True), nullable=True)
    op.add_column("figures", at)
    op.execute(sa.table("figures", sa.column(at.name, at.type)).update().values({at.name: _now()}))
    changes = op.create_table(
        "file_changes",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("run", sa.String(), nullable=True),
        sa.Column("call", sa.String(), nullable=True),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name=op.f("fk_file_changes_conversation"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_file_changes_workspace")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_file_changes")),
    )
    op.create_index(op.f("ix_file_changes_conversation"), "file_changes", ["conversation"])
    op.bulk_insert(changes, _files_so_far())


def _files_so_far() -> list[dict[str, object]]:
    """An earlier run is taken to have begun with the files that a person gave, and no others."""
    held = sa.text(
        "SELECT workspace, conversation, origin, path, sha256, size FROM conversation_files"
    )
    groups: dict[tuple[str, str, str], dict[str, object]] = defaultdict(dict)
    for workspace, conversation, origin, path, *blob in op.get_bind().execute(held):
        groups[workspace, conversation, origin][path] = blob
    return [
        {
            "id": uuid.uuid4().hex,
            "workspace": workspace,
            "conversation": conversation,
            "origin": origin,
            "files": files,
            "at": _now() if origin == "made" else _LONG_AGO,
        }
        for (workspace, conversation, origin), files in groups.items()
    ]


def _now() -> datetime:
    return datetime.now(UTC)
