"""Imported skills, and what each version was granted."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("skill_snapshots", sa.Column("extras", sa.JSON(), nullable=True))
    op.create_table(
        "skill_versions",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("label", sa.JSON(), nullable=False),
        sa.Column("dossier", sa.JSON(), nullable=False),
        sa.Column("imported_by", sa.String(), nullable=False),
        sa.Column("imported_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("grants", sa.JSON(), nullable=True),
        sa.Column("approved_by", sa.String(), nullable=True),
        sa.Column("approved_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_skill_versions_workspace")
        ),
        sa.PrimaryKeyConstraint("workspace", "name", "number", name=op.f("pk_skill_versions")),
    )
    op.create_index(op.f("ix_skill_versions_approved_at"), "skill_versions", ["approved_at"])
