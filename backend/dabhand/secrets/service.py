"""Named secrets, encrypted with a key that is kept outside the database."""

from threading import Lock

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.secrets.mask import Mask
from dabhand.storage.database import Database, threaded
from dabhand.storage.home import Home
from dabhand.storage.rows import NamedInWorkspace, Row


class SecretRow(NamedInWorkspace, Row):
    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    sealed: Mapped[str]


class Secrets:
    def __init__(self, database: Database, home: Home) -> None:
        self._db = database
        self._cipher = Fernet(home.key("secret-key", lambda: Fernet.generate_key().decode()))
        self._watching = Lock()
        self._seen: set[str] = set()
        self._mask = Mask()

    def watch(self, *secrets: str) -> None:
        """Have `hide` mask these too. Every secret that is stored or fetched is watched."""
        with self._watching:
            if not self._seen.issuperset(secrets):
                self._seen.update(secrets)
                self._mask = Mask(self._seen)

    def hide(self, text: str) -> str:
        return self._mask.text(text)

    def watch_stored(self, workspace: str) -> None:
        """It blocks."""
        with self._db.read(workspace) as session:
            self.watch(*filter(None, map(self.unseal, session.scalars(select(SecretRow.sealed)))))

    def seal(self, text: str) -> str:
        return self._cipher.encrypt(text.encode()).decode()

    def unseal(self, sealed: str) -> str | None:
        """What was sealed with a key that has since been lost is as good as absent."""
        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            return None

    @threaded
    def names(self, workspace: str) -> list[str]:
        with self._db.read(workspace) as session:
            return list(session.scalars(select(SecretRow.name).order_by(SecretRow.name)))

    @threaded
    def get(self, workspace: str, name: str) -> str | None:
        with self._db.read(workspace) as session:
            sealed = session.scalar(select(SecretRow.sealed).filter_by(name=name))
        if secret := self.unseal(sealed or ""):
            self.watch(secret)
        return secret

    @threaded
    def set(self, workspace: str, name: str, secret: str | None) -> None:
        with self._db.write(workspace) as session:
            session.execute(delete(SecretRow).filter_by(name=name))
            if secret:
                self.watch(secret)
                session.add(SecretRow(name=name, sealed=self.seal(secret)))
