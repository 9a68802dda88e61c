"""Draft a migration from the tables as they now are: `python scripts/new_migration.py "Why"`."""

import sys
from pathlib import Path

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext

import dabhand.app  # Defines every table.
from dabhand.storage.database import Database
from dabhand.storage.rows import Row

VERSIONS = Path(dabhand.app.__file__).parent / "storage/migrations/versions"
TEMPLATE = '''"""{message}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = {previous!r}


def upgrade() -> None:
    {operations}
'''


def main(message: str) -> None:
    database = Database("sqlite://")
    database.migrate()
    with database.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        previous = context.get_current_revision()
        changes = produce_migrations(context, Row.metadata).upgrade_ops
    assert changes is not None
    operations = render_python_code(changes, render_as_batch=True)
    operations = operations.replace("dabhand.storage.rows.UtcTime", "sa.DateTime")
    revision = f"{int(previous or 0) + 1:04}"
    file = VERSIONS / f"{revision}_{'_'.join(message.lower().split())}.py"
    file.write_text(
        TEMPLATE.format(
            message=message, revision=revision, previous=previous, operations=operations
        )
    )
    print(file)


if __name__ == "__main__":
    main(sys.argv[1])
