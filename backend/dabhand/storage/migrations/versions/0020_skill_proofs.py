"""The results of skills' tests."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "skill_proofs",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_skill_proofs_workspace")
        ),
        sa.PrimaryKeyConstraint("workspace", "digest", name=op.f("pk_skill_proofs")),
    )
