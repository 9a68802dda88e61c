"""What was added on the page. Each turn asks for it, so it is kept in memory too."""

import asyncio
import json

from sqlalchemy import delete, select

from dabhand.registry.addition import Addition
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.tables import AddedRow
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database, threaded


class Store:
    def __init__(self, database: Database, secrets: Secrets) -> None:
        self._db = database
        self._secrets = secrets
        self._known: dict[str, dict[str, Addition]] = {}
        self._lock = asyncio.Lock()

    async def all(self, workspace: str) -> dict[str, Addition]:
        async with self._lock:
            if workspace not in self._known:
                rows = await self._rows(workspace)
                self._known[workspace] = {row.name: await self._addition(row) for row in rows}
            return self._known[workspace]

    async def put(self, workspace: str, name: str, addition: Addition | None) -> None:
        """None removes it."""
        headers = addition.endpoint.headers if addition and addition.endpoint else None
        async with self._lock:
            self._known.pop(workspace, None)
            # The old headers go first, so that a crash cannot leave them with a new address.
            await self._secrets.set(workspace, _secret_name(name), None)
            await self._replace(workspace, name, addition)
            if headers:
                await self._secrets.set(workspace, _secret_name(name), json.dumps(headers))

    async def _addition(self, row: AddedRow) -> Addition:
        if row.endpoint is None:
            return Addition(row.name, source=row.source)
        sealed = await self._secrets.get(row.workspace, _secret_name(row.name))
        headers = row.endpoint["headers"] | json.loads(sealed or "{}")
        endpoint = Endpoint.model_validate(row.endpoint | {"headers": headers})
        return Addition(row.name, endpoint=endpoint, by_admin=row.by_admin)

    @threaded
    def _rows(self, workspace: str) -> list[AddedRow]:
        with self._db.read(workspace) as session:
            return list(session.scalars(select(AddedRow).order_by(AddedRow.name)))

    @threaded
    def _replace(self, workspace: str, name: str, new: Addition | None) -> None:
        with self._db.write(workspace) as session:
            session.execute(delete(AddedRow).filter_by(name=name))
            if new:
                told = new.endpoint.without_values() if new.endpoint else None
                session.add(
                    AddedRow(name=name, source=new.source, endpoint=told, by_admin=new.by_admin)
                )


def _secret_name(endpoint: str) -> str:
    return f"endpoint/{endpoint}"
