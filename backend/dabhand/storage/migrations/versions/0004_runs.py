"""What runs ask of people, summaries of long conversations, and cached tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "runs", sa.Column("cached_tokens", sa.BigInteger(), nullable=False, server_default="0")
    )
