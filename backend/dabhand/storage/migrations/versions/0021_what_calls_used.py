"""What each call used, and how it reads in the log."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_index(op.f("ix_runs_created_at"), "runs", ["created_at"])
    for name in ("title", "failure", "halt"):
        op.add_column("tool_calls", sa.Column(name, sa.String(), nullable=True))
    for name in ("usage", "sealed"):
        op.add_column("tool_calls", sa.Column(name, sa.JSON(none_as_null=True), nullable=True))
