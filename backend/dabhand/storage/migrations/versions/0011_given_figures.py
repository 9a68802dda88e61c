"""Figures that a person gave, source tables, and what code has made."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("figures", sa.Column("given", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("figures", sa.Column("table", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("figures", sa.Column("note", sa.String(), server_default="", nullable=False))
    op.create_table(
        "made_contents",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name=op.f("fk_made_contents_conversation"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_made_contents_workspace")
        ),
        sa.PrimaryKeyConstraint("conversation", "sha256", name=op.f("pk_made_contents")),
    )
