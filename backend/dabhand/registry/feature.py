"""Builds the registry, and has the gate draw on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from dabhand.registry.python.calls import Calls
from dabhand.registry.python.modules import Modules
from dabhand.registry.python.service import PythonTools
from dabhand.registry.python.uses import Uses
from dabhand.registry.roster import Roster
from dabhand.registry.routes import routes
from dabhand.registry.service import Registry
from dabhand.registry.store import Store
from dabhand.sandbox.addresses import Addresses
from dabhand.sandbox.service import Sandboxes
from dabhand.secrets.service import Secrets
from dabhand.skills.feature import SkillsFeature
from dabhand.storage.database import Database
from dabhand.tools.gate import Gate


class RegistryFeature:
    def __init__(
        self,
        *,
        home: Path,
        database: Database,
        secrets: Secrets,
        addresses: Addresses,
        sandboxes: Sandboxes,
        skills: SkillsFeature,
        gate: Gate,
    ) -> None:
        calls = Calls(sandboxes, skills.access, skills.drive_changes)
        store = Store(database, secrets)
        python = PythonTools(Modules(database, sandboxes), calls, Uses(database))
        self._roster = Roster(home / "tools", store, python, secrets, addresses)
        self.service = Registry(self._roster, store, python, gate, addresses)
        self.tools = self._roster.tools
        self.router = routes(self.service)
        gate.wait_with(self._roster.expect)
        gate.explain_with(self.service.excuse)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._roster.close()
