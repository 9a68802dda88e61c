"""Small things to remember between conversations, for one person or for a whole workspace."""

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import NamedInWorkspace, Row

EVERYONE = ""


class PreferenceRow(NamedInWorkspace, Row):
    __tablename__ = "preferences"

    user: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Preferences:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def get(self, workspace: str, user: str, name: str) -> str | None:
        with self._db.read(workspace) as session:
            return session.scalar(select(PreferenceRow.value).filter_by(user=user, name=name))

    @threaded
    def set(self, workspace: str, user: str, name: str, value: str) -> None:
        with self._db.write(workspace) as session:
            session.merge(PreferenceRow(workspace=workspace, user=user, name=name, value=value))
