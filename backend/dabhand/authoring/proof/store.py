"""The latest results of each version's tests."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from dabhand.authoring.proof.schemas import Proof
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import NamedInWorkspace, Row


class ProofRow(NamedInWorkspace, Row):
    __tablename__ = "skill_proofs"

    digest: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[dict[str, Any]]


class Proofs:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def of(self, workspace: str, digest: str) -> Proof | None:
        with self._db.read(workspace) as session:
            row = session.get(ProofRow, (workspace, digest))
            return Proof.model_validate(row.content) if row else None

    @threaded
    def keep(self, workspace: str, digest: str, proof: Proof) -> None:
        row = ProofRow(workspace=workspace, digest=digest, content=proof.model_dump(mode="json"))
        with self._db.write(workspace) as session:
            session.merge(row)
