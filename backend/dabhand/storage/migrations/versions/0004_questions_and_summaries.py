"""What runs ask of people, summaries of long conversations, and cached tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "runs", sa.Column("cached_tokens", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.add_column("tool_calls", sa.Column("edited", sa.JSON(), nullable=True))
    op.add_column("tool_calls", sa.Column("kept", sa.JSON(), nullable=True))
    op.add_column("tool_calls", sa.Column("approved", sa.JSON(), nullable=True))
    op.add_column(
        "tool_calls",
        sa.Column("times_outside", sa.BigInteger(), nullable=False, server_default="0"),
    )
    op.create_table(
        "run_questions",
        sa.Column("workspace", sa.String(), sa.ForeignKey("workspaces.id"), nullable=False),
        sa.Column("run", sa.String(), sa.ForeignKey("runs.id", ondelete="CASCADE"), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=True),
        sa.Column("answered_by", sa.String(), nullable=True),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("run", "id"),
    )
    op.create_table(
        "summaries",
        sa.Column("workspace", sa.String(), sa.ForeignKey("workspaces.id"), nullable=False),
        sa.Column(
            "conversation",
            sa.String(),
            sa.ForeignKey("conversations.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("covers", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("conversation", "digest"),
    )
