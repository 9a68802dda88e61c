"""Messages as they are searched."""

import sqlalchemy as sa
from alembic import op

from dabhand.text import folded

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    table = op.create_table(
        "folded_messages",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("message", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name=op.f("fk_folded_messages_conversation"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_folded_messages_workspace")
        ),
        sa.PrimaryKeyConstraint("conversation", "message", name=op.f("pk_folded_messages")),
    )
    said = "SELECT workspace, conversation, id AS message, text FROM messages WHERE text != ''"
    rows = op.get_bind().execute(sa.text(said)).mappings()
    op.bulk_insert(table, [{**row, "text": folded(row["text"])} for row in rows])
