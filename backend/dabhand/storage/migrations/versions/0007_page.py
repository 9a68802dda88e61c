"""Titles and messages as they are searched."""

import sqlalchemy as sa
from alembic import op

from dabhand.text import folded

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    connection = op.get_bind()
    for name, source in (("conversations", "title"), ("messages", "text")):
        op.add_column(name, sa.Column("folded", sa.String(), nullable=False, server_default=""))
        table = sa.table(name, sa.column("id"), sa.column(source), sa.column("folded"))
        for id, text in connection.execute(sa.select(table.c.id, table.c[source])).all():
            connection.execute(table.update().filter_by(id=id).values(folded=folded(text)))
