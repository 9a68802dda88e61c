"""Checking that each part really works, and saying how to mend one that does not."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from dabhand.accounts.caller import Caller, Grant
from dabhand.documents.readers import Readers, drive_scope
from dabhand.errors import DabhandError
from dabhand.mcp_servers.service import McpServers
from dabhand.models.service import Models
from dabhand.operations.check import Check
from dabhand.operations.outside import Outside
from dabhand.registry.service import Registry
from dabhand.sandbox.fleet import Fleet
from dabhand.sandbox.protocol import MB
from dabhand.skills.approvals import Approvals
from dabhand.skills.attached.service import Attached
from dabhand.skills.service import Skills
from dabhand.wording import counted
from dabhand.workflows.service import Workflows

_LEAST_FREE_BYTES = 500 * MB


class Doctor:
    def __init__(
        self,
        home: Path,
        fleet: Fleet,
        models: Models,
        skills: Skills,
        workflows: Workflows,
        approvals: Approvals,
        attached: Attached,
        mcp_servers: McpServers,
        registry: Registry,
        readers: Readers,
        outside: Outside,
    ) -> None:
        self._home = home
        self._fleet = fleet
        self._models = models
        self._skills = skills
        self._workflows = workflows
        self._approvals = approvals
        self._attached = attached
        self._mcp_servers = mcp_servers
        self._registry = registry
        self._readers = readers
        self._outside = outside

    async def examine(self, caller: Caller) -> list[Check]:
        caller.require(Grant.MANAGE_MODELS)
        others = await asyncio.gather(
            self._sandbox(caller), self._model(caller), self._all_skills(caller)
        )
        return [
            self._data_folder(),
            *others,
            *await self._tools(caller),
            *await self._outside.checks(),
        ]

    def _data_folder(self) -> Check:
        name, remedy = "data folder", "or set DABHAND_HOME to another folder."
        try:
            with tempfile.TemporaryFile(dir=self._home, buffering=0) as file:
                file.write(b"test")
        except OSError as error:
            message = f"{self._home} cannot be written to ({error.strerror}). Mend that, {remedy}"
            return Check(name=name, state="failed", message=message)
        if (free := shutil.disk_usage(self._home).free) < _LEAST_FREE_BYTES:
            message = f"{self._home} has only {free // MB} MB free. Make room, {remedy}"
            return Check(name=name, state="warning", message=message)
        if self._home.stat().st_mode & 0o077:
            message = f"Other users can look in {self._home}. Run: chmod 700 '{self._home}'"
            return Check(name=name, state="warning", message=message)
        return Check(name=name, state="ok", message=f"{self._home}, with {free >> 30} GB free.")

    async def _sandbox(self, caller: Caller) -> Check:
        state = await self._fleet.state(patiently=True)
        passed_over = [f"Passed over {one.backend}: {one.reason}" for one in state.passed_over]
        if state.problem:
            message = "\n".join([state.problem, *passed_over])
            return Check(name="sandbox", state="failed", message=message)
        lines = [
            f"{state.backend} runs code{f', in {state.image}' if state.image else ''}.",
            f"{state.warm} of {state.pool} are warm, and {state.in_use} of {state.most} in use.",
            await self._ocr(caller, state.backend == "bubblewrap"),
            *state.caveats,
            *passed_over,
        ]
        return Check(name="sandbox", state="ok", message="\n".join(lines))

    async def _ocr(self, caller: Caller, is_on_host: bool) -> str:
        try:
            if await self._readers.have_ocr(drive_scope(caller.workspace)):
                return "Scans are read by OCR."
        except DabhandError as error:
            return f"Whether scans are read could not be told. {error}"
        remedy = "run `make ocr`" if is_on_host else "set DABHAND_SANDBOX_IMAGE=ocr"
        return f"Scans are not read. For the `ocr` extra, {remedy} and start Dabhand again."

    async def _model(self, caller: Caller) -> Check:
        try:
            if not (endpoints := await self._models.endpoints(caller)):
                message = (
                    "None is connected, so only skills with a form will run. Choose one on the "
                    "page, or set DABHAND_MODEL and DABHAND_MODEL_KEY."
                )
                return Check(name="model", state="warning", message=message)
            await asyncio.gather(*map(self._models.test, endpoints))
        except DabhandError as error:
            return Check(name="model", state="failed", message=str(error))
        message = "\n".join(f"{e.name} at {e.host} answers and calls tools." for e in endpoints)
        return Check(name="model", state="ok", message=message)

    async def _all_skills(self, caller: Caller) -> Check:
        await self._attached.catch_up()
        loaded = f"{counted(len((await self._skills.catalogue(caller)).skills), 'skill')} loaded."
        problems = list(map(str, await self._workflows.problems(caller)))
        problems += map(str, self._attached.problems(caller))
        problems += (
            f"{waiting.key} needs approval: dabhand skills approve {waiting.key}"
            for waiting in await self._attached.waiting(caller)
        )
        for one in await self._approvals.all(caller):
            if one.state != "approved":
                problems.append(f"{one.skill} needs approval: dabhand skills approve {one.skill}")
            problems += (
                f"{one.skill} needs a secret: dabhand secrets set {name}"
                for name in one.missing_secrets
            )
        message = "\n".join([loaded, *problems])
        return Check(name="skills", state="warning" if problems else "ok", message=message)

    async def _tools(self, caller: Caller) -> list[Check]:
        """Nothing, where none has been added."""
        added = (await self._registry.all(caller)).added
        own = [tool for one in added for tool in one.tools]
        problems = [
            *(
                x.at(f"tools/{one.file}" if one.file else one.name)
                for one in added
                for x in one.faults
            ),
            *(tool.off for tool in own if tool.off),
            *await self._mcp_servers.problems(caller),
        ]
        if problems:
            return [Check(name="tools", state="warning", message="\n".join(problems))]
        servers = (await self._mcp_servers.all(caller)).servers
        counts = {"added tool": len(own), "MCP server": len(servers)}
        found = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        message = f"{found}, and no problems."
        return [Check(name="tools", state="ok", message=message)] if found else []
