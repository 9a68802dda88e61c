"""Several models, and the one that each conversation uses."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "model_picks",
        sa.Column("workspace", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name=op.f("fk_model_picks_conversation"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["workspace"], ["workspaces.id"], name=op.f("fk_model_picks_workspace")
        ),
        sa.PrimaryKeyConstraint("conversation", name=op.f("pk_model_picks")),
    )
    preferences = sa.table("preferences", *map(sa.column, ("workspace", "name", "value")))
    is_choice = preferences.c.name == "model"
    for row in op.get_bind().execute(sa.select(preferences).where(is_choice)).all():
        # With this id, its key is still the secret `model-key`.
        models = {} if row.value == "none" else {"model": json.loads(row.value)}
        op.execute(
            preferences.update()
            .where(is_choice, preferences.c.workspace == row.workspace)
            .values(name="models", value=json.dumps({"models": models}))
        )
