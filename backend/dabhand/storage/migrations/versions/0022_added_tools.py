"""The tools that a team adds."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("denials", sa.Column("tool", sa.String(), nullable=True))
    op.create_table(
        "added_tools",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=True),
        sa.Column("endpoint", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("by_admin", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_added_tools_workspace")
        ),
        sa.PrimaryKeyConstraint("workspace", "name", name=op.f("pk_added_tools")),
    )
    op.create_table(
        "tool_modules",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("description", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_tool_modules_workspace")
        ),
        sa.PrimaryKeyConstraint("workspace", "version", name=op.f("pk_tool_modules")),
    )
    op.create_table(
        "tool_uses",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("run", sa.String(), nullable=False),
        sa.Column("call", sa.String(), nullable=False),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("version", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name=op.f("fk_tool_uses_conversation"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_tool_uses_workspace")
        ),
        sa.PrimaryKeyConstraint("run", "call", name=op.f("pk_tool_uses")),
    )
    op.create_index(op.f("ix_tool_uses_conversation"), "tool_uses", ["conversation"])
