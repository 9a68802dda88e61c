"""One workspace's servers, each with a link that follows the page, the file and the secrets."""

import asyncio
import shutil
from pathlib import Path

from dabhand.mcp_servers.entry import Definition
from dabhand.mcp_servers.file import ServersFile
from dabhand.mcp_servers.link import Link
from dabhand.mcp_servers.names import prefix
from dabhand.mcp_servers.store import Store
from dabhand.mcp_servers.values import values_of
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.named import NamedSecrets
from dabhand.secrets.service import Secrets
from dabhand.storage.database import Database


class Roster:
    def __init__(
        self,
        workspace: str,
        file: ServersFile | None,
        homes: Path,
        database: Database,
        secrets: Secrets,
        addresses: Addresses,
    ) -> None:
        self.links: dict[str, Link] = {}
        self.problems: list[str] = []
        """Those that belong to no link."""
        self._workspace = workspace
        self._file = file
        self._homes = homes
        self._secrets = secrets
        self._addresses = addresses
        self._store = Store(database, secrets, workspace)
        self._saved: dict[str, Definition] | None = None
        self._ending: set[asyncio.Task[None]] = set()
        self._lock = asyncio.Lock()

    async def refresh(self, restart: str | None = None) -> None:
        """It waits for no server."""
        async with self._lock:
            wanted = await self._definitions()
            for name in self.links.keys() - wanted.keys():
                self._stop(self.links.pop(name))
            for name, definition in wanted.items():
                values = await values_of(definition, self._workspace, NamedSecrets(self._secrets))
                old = self.links.get(name)
                if old and name != restart and (old.definition, old.values) == (definition, values):
                    continue
                self._secrets.watch(*values.secrets)
                link = Link(definition, values, self._store, self._home(name), self._addresses)
                await link.start()
                self.links[name] = link
                if old:
                    self._stop(old)

    async def save(self, definition: Definition) -> None:
        async with self._lock:
            self._saved = None
            await self._store.save(definition)
        await self.refresh(restart=definition.name)

    async def remove(self, name: str) -> None:
        async with self._lock:
            self._saved = None
            await self._store.remove(name)
        await self.refresh()
        await self._ended()
        if name not in self.links:
            await asyncio.to_thread(shutil.rmtree, self._home(name), ignore_errors=True)

    async def close(self) -> None:
        for link in self.links.values():
            self._stop(link)
        await self._ended()

    async def _definitions(self) -> dict[str, Definition]:
        if self._saved is None:
            self._saved = await self._store.definitions()
        if self._file is None:
            return self._saved
        self._file.reload()
        self.problems = list(self._file.problems)
        by_prefix = {prefix(one.name): one for one in self._file.definitions}
        for saved in self._saved.values():
            if by_prefix.setdefault(prefix(saved.name), saved) is not saved:
                self.problems.append(
                    f"'{saved.name}' was added on the page, but {self._file.path} has a server "
                    "of that name, which is used instead. Rename the one in the file."
                )
        return {one.name: one for one in by_prefix.values()}

    def _home(self, name: str) -> Path:
        return self._homes / prefix(name).removesuffix("__")

    def _stop(self, link: Link) -> None:
        if task := link.stop():
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def _ended(self) -> None:
        if self._ending:
            await asyncio.wait(self._ending, timeout=3)
