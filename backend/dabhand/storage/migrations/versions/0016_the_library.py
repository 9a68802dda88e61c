"""Skills that are written here, and what is switched off."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    with op.batch_alter_table("skill_versions") as table:
        table.add_column(sa.Column("shelf", sa.String(), nullable=False, server_default="library"))
        table.add_column(sa.Column("override", sa.String(), nullable=True))
        table.drop_constraint("pk_skill_versions", type_="primary")
        table.create_primary_key("pk_skill_versions", ["workspace", "name", "number", "shelf"])
    for flag in ("is_aside", "is_passing"):
        op.add_column(
            "conversations",
            sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()),
        )
    _create(
        "libraries",
        ["workspace"],
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("is_on", sa.Boolean(), nullable=False),
    )
    _create(
        "skill_switches",
        ["workspace", "shelf", "name"],
        sa.Column("shelf", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("is_off", sa.Boolean(), nullable=False),
        sa.Column("is_pinned", sa.Boolean(), nullable=False),
    )
    _create(
        "test_chats",
        ["conversation"],
        *_in_conversation("test_chats"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=True),
        sa.Column("grants", sa.JSON(), nullable=True),
    )


def _create(table: str, key: list[str], *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("workspace", sa.String(), nullable=False),
        *parts,
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f(f"fk_{table}_workspace")
        ),
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")),
    )


def _in_conversation(table: str) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("conversation", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name=op.f(f"fk_{table}_conversation"),
            ondelete="CASCADE",
        ),
    ]
