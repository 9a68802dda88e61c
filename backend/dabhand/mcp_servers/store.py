"""The servers that were added on the page, and the tools that each server last listed."""

import json

from sqlalchemy import delete, select

from dabhand.mcp_servers.entry import Definition, Entry
from dabhand.mcp_servers.listing import Listed
from dabhand.mcp_servers.tables import ListingRow, ServerRow
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database, threaded


class Store:
    def __init__(self, database: Database, secrets: Secrets, workspace: str) -> None:
        self._db = database
        self._secrets = secrets
        self._workspace = workspace

    async def definitions(self) -> dict[str, Definition]:
        found = {}
        for row in await self._rows():
            entry = Entry.model_validate(row.entry)
            sealed = await self._secrets.get(self._workspace, _secret_name(row.name))
            entry = entry.with_values(entry.values | json.loads(sealed or "{}"))
            found[row.name] = Definition(row.name, entry, "page", row.by_admin)
        return found

    async def save(self, definition: Definition) -> None:
        name, entry = definition.name, definition.entry
        # As one secret, since `Secrets` would have the log mask each value, even `true`.
        sealed = json.dumps(entry.values) if entry.values else None
        # The old values go first, so that a crash cannot leave them with a new address.
        await self._secrets.set(self._workspace, _secret_name(name), None)
        await self._put(name, entry.with_values(dict.fromkeys(entry.values)), definition.by_admin)
        await self._secrets.set(self._workspace, _secret_name(name), sealed)

    async def remove(self, name: str) -> None:
        await self._secrets.set(self._workspace, _secret_name(name), None)
        await self._delete(name)

    @threaded
    def listing(self, definition: Definition) -> list[Listed] | None:
        with self._db.read(self._workspace) as session:
            tools = session.scalar(
                select(ListingRow.tools).filter_by(
                    name=definition.name, target=definition.entry.target
                )
            )
        return None if tools is None else [Listed.model_validate(tool) for tool in tools]

    @threaded
    def keep_listing(self, definition: Definition, tools: list[Listed]) -> None:
        name, target = definition.name, definition.entry.target
        with self._db.write(self._workspace) as session:
            session.execute(delete(ListingRow).filter_by(name=name))
            session.add(ListingRow(name=name, target=target, tools=[t.model_dump() for t in tools]))

    @threaded
    def _rows(self) -> list[ServerRow]:
        with self._db.read(self._workspace) as session:
            return list(session.scalars(select(ServerRow).order_by(ServerRow.name)))

    @threaded
    def _put(self, name: str, entry: Entry, by_admin: bool) -> None:
        with self._db.write(self._workspace) as session:
            session.execute(delete(ServerRow).filter_by(name=name))
            session.add(ServerRow(name=name, entry=entry.model_dump(), by_admin=by_admin))

    @threaded
    def _delete(self, name: str) -> None:
        with self._db.write(self._workspace) as session:
            session.execute(delete(ServerRow).filter_by(name=name))
            session.execute(delete(ListingRow).filter_by(name=name))


def _secret_name(server: str) -> str:
    return f"mcp/{server}"
