"""The tools that have been added, following the folder, the page and the secrets."""

import asyncio
import re
from collections.abc import Sequence
from contextvars import Context
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dabhand.accounts.caller import FIRST_WORKSPACE, Caller
from dabhand.errors import DabhandError
from dabhand.registry.addition import Addition
from dabhand.registry.endpoints.tool import EndpointTool
from dabhand.registry.faults import ToolFault
from dabhand.registry.folder import additions_in
from dabhand.registry.python.service import PythonTools
from dabhand.registry.store import Store
from dabhand.registry.tool import AddedTool
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.service import Secrets

_PATIENCE_SECONDS = 10
"""A module that hangs as it is imported holds up others for so long, and only once."""


@dataclass(frozen=True)
class Loaded:
    addition: Addition
    tools: Sequence[AddedTool] = ()
    faults: Sequence[ToolFault] = ()
    lacks_a_sandbox: bool = False


class _Loading(NamedTuple):
    addition: Addition
    task: asyncio.Task[Loaded]
    overdue_at: float


class Roster:
    def __init__(
        self,
        folder: Path,
        store: Store,
        python: PythonTools,
        secrets: Secrets,
        addresses: Addresses,
    ) -> None:
        self.folder = folder
        self._store = store
        self._python = python
        self._secrets = secrets
        self._addresses = addresses
        self._loading: dict[str, dict[Path | str, _Loading]] = {}

    async def tools(self, caller: Caller, _conversation: str | None) -> list[AddedTool]:
        """Of two with one name the gate takes the first, so a file's come before the page's."""
        loading, now = await self._current(caller.workspace), asyncio.get_running_loop().time
        for one in loading:
            if not one.task.done() and one.overdue_at > now():
                await asyncio.wait([one.task], timeout=one.overdue_at - now())
        tools = [tool for one in loading if one.task.done() for tool in one.task.result().tools]
        await self._mind_secrets(caller.workspace, tools)
        return tools

    async def expect(self, caller: Caller, text: str) -> None:
        """Wait for any module that has yet to be described, if `text` names a tool of its."""
        for one in await self._current(caller.workspace, is_wanted=True):
            if not one.task.done() and one.addition.likely_names & {*re.findall(r"[\w-]+", text)}:
                await asyncio.wait([one.task])

    async def all(self, workspace: str) -> list[Loaded]:
        loading = await self._current(workspace, is_wanted=True)
        return [await asyncio.shield(one.task) for one in loading]

    async def load(self, workspace: str, addition: Addition) -> Loaded:
        label, endpoint = addition.label, addition.endpoint
        if endpoint:
            parts = addition.definition, endpoint, self._secrets, self._addresses
            return Loaded(addition, [EndpointTool(label, *parts)])
        if addition.source is None:
            return Loaded(addition, faults=addition.faults)
        try:
            return Loaded(addition, *await self._python.of(workspace, label, addition.source))
        except DabhandError as error:
            return Loaded(addition, faults=[ToolFault(message=str(error))], lacks_a_sandbox=True)

    async def close(self) -> None:
        tasks = [one.task for loading in self._loading.values() for one in loading.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _current(self, workspace: str, is_wanted: bool = False) -> list[_Loading]:
        """If they are wanted, those that found no sandbox look for one again."""
        on_page = (await self._store.all(workspace)).values()
        in_folder = additions_in(self.folder) if workspace == FIRST_WORKSPACE else []
        before, now = self._loading.get(workspace, {}), {}
        for addition in (*in_folder, *on_page):
            old = before.get(key := addition.path or addition.name)
            is_due = old and is_wanted and old.task.done() and old.task.result().lacks_a_sandbox
            is_same = old and old.addition == addition and not is_due
            now[key] = old if old and is_same else self._begin(workspace, addition)
        self._loading[workspace] = now
        return list(now.values())

    def _begin(self, workspace: str, addition: Addition) -> _Loading:
        # In a context of its own, or its cost would go to whichever call first asked.
        task = asyncio.create_task(self.load(workspace, addition), context=Context())
        return _Loading(addition, task, asyncio.get_running_loop().time() + _PATIENCE_SECONDS)

    async def _mind_secrets(self, workspace: str, tools: Sequence[AddedTool]) -> None:
        needy = [tool for tool in tools if tool.secrets]
        stored = await self._secrets.names(workspace) if needy else []
        for tool in needy:
            missing = next((name for name in tool.secrets if name not in stored), None)
            tool.off = missing and (
                f"{tool.name} needs the secret {missing}, which has not been stored. "
                f"An admin can add it under Tools, or with `dabhand secrets set {missing}`."
            )
