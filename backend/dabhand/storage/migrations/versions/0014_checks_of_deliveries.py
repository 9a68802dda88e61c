"""More of what checking a delivered file showed, and files that were only saved."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for column in (
        sa.Column("decisions", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("from_data", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("is_shown", sa.Boolean(), nullable=False, server_default=sa.true()),
    ):
        op.add_column("deliveries", column)
