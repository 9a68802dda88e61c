"""What was read from a file, for every conversation. Earlier readers' findings are not reused."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.execute(
        "CREATE TABLE were_read AS SELECT DISTINCT workspace, conversation, sha256 FROM readings"
    )
    op.drop_table("readings")
    op.create_table(
        "readings",
        sa.Column("workspace", sa.String(), sa.ForeignKey("workspaces.id"), nullable=False),
        sa.Column(
            "conversation",
            sa.String(),
            sa.ForeignKey("conversations.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("sha256", sa.String(), primary_key=True),
    )
    op.execute("INSERT INTO readings SELECT * FROM were_read")
    op.drop_table("were_read")
    op.create_table(
        "known_contents",
        sa.Column("workspace", sa.String(), sa.ForeignKey("workspaces.id"), primary_key=True),
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("known", sa.JSON(), nullable=False),
    )
