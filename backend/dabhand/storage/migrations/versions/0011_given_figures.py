"""Figures that a person gave."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("figures", sa.Column("given", sa.JSON(none_as_null=True), nullable=True))
