import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

import dabhand.app  # noqa: F401  Defines every table.
from dabhand.conversations.tables import ConversationRow
from dabhand.errors import NeedsOperator
from dabhand.secrets.service import SecretRow
from dabhand.skills.library.tables import VersionRow
from dabhand.storage.database import Database, sqlite_url
from dabhand.storage.rows import Row, WorkspaceRow

STORED = {
    "0001": """conversations (workspace, id, user, title, created_at, updated_at)
        VALUES ('default', 'c', 'u', 'Kept', '2026-11-01', '2026-11-01')""",
    "0015": """skill_versions (workspace, name, number, digest, label, dossier, imported_by,
        imported_at, grants)
        VALUES ('default', 'late', 2, 'd', '{}', '{}', 'u', '2026-11-01', '{}')""",
}


@pytest.fixture
def database(tmp_path):
    database = Database(sqlite_url(tmp_path / "test.db"))
    database.migrate()
    yield database
    database.engine.dispose()


def test_the_migrations_make_exactly_the_tables_that_the_code_has(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_every_row_has_a_workspace():
    lacking = [name for name, table in Row.metadata.tables.items() if "workspace" not in table.c]
    assert lacking == ["workspaces"]


def test_a_session_neither_sees_nor_changes_another_workspaces_rows(database):
    with Session(database.engine) as session, session.begin():
        session.add(WorkspaceRow(id="other", name="Other"))
    with database.write("default") as session:
        session.add_all(
            [ConversationRow(id="c", user="u", title="Ours"), SecretRow(name="k", sealed="1")]
        )

    with database.write("other") as session:
        assert session.get(ConversationRow, "c") is None
        assert session.scalar(select(func.count(ConversationRow.id))) == 0
        assert session.scalar(select(SecretRow.sealed)) is None
        session.execute(update(ConversationRow).values(title="Theirs"))
        session.execute(delete(SecretRow))
        session.add(SecretRow(workspace="default", name="planted", sealed="2"))

    with database.read("default") as session:
        assert session.scalars(select(ConversationRow.title)).all() == ["Ours"]
        assert session.scalars(select(SecretRow.name)).all() == ["k"]


def test_a_database_from_a_newer_release_is_refused(database, tmp_path):
    with sqlite3.connect(tmp_path / "test.db") as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(NeedsOperator, match="newer Dabhand"):
        database.migrate()


def test_rows_under_earlier_schemas_come_through_every_migration(tmp_path):
    database, config = Database(sqlite_url(tmp_path / "old.db")), Config()
    config.set_main_option("script_location", "dabhand.storage:migrations")
    for revision, rows in STORED.items():
        with database.engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
            connection.exec_driver_sql(f"INSERT INTO {rows}")
    with closing(sqlite3.connect(tmp_path / "old.db")) as file:
        before = columns_and_cells(file)
        database.migrate()
        assert before < columns_and_cells(file)
    with database.read("default") as session:
        assert session.scalar(select(VersionRow.shelf)) == "library"
        assert session.scalar(select(ConversationRow.is_aside)) is False
    database.engine.dispose()


def columns_and_cells(file):
    query = "SELECT t.name, c.name, c.type, c.pk FROM sqlite_master t, pragma_table_info(t.name) c"
    columns = {column for column in file.execute(query) if column[0] != "alembic_version"}
    return columns | {
        (table, column, cell)
        for table, column, *_ in columns
        for cell in file.execute(f'SELECT "{column}" FROM {table}')
    }
