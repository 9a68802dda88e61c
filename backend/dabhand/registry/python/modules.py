"""Finding out what a module holds: once for each version, in a sandbox with no access."""

import hashlib
import re
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from dabhand.errors import BadInput, explain
from dabhand.registry.faults import ToolFault
from dabhand.registry.python.description import Description, Function
from dabhand.registry.python.replies import job_for, reply_in
from dabhand.registry.tables import ModuleRow
from dabhand.sandbox.jobs import Access, Author, Outcome
from dabhand.sandbox.service import Sandboxes
from dabhand.storage.database import Database, threaded
from dabhand.wording import shortened

_MOST_TOOLS = 100
_SECONDS = 30
_VARIABLE = re.compile(r"""["'](?:secret|env):([A-Za-z_]\w{0,63})["']""", re.ASCII)
_IMPORT = "from dabhand_kit import tool"
_WRONG_IMPORT = re.compile(r"Error: .*(name 'tool'|named 'dabhand[.'])")
_NONE = f"It has no tool. Put @tool above a function, after `{_IMPORT}`."


@dataclass(frozen=True)
class Module:
    version: str
    source: str
    description: Description


class Modules:
    def __init__(self, database: Database, sandboxes: Sandboxes) -> None:
        self._db = database
        self._sandboxes = sandboxes

    async def of(self, workspace: str, source: str) -> Module:
        """What was first said of a version holds for good, whatever its code says later."""
        version = hashlib.sha256(source.encode()).hexdigest()
        if known := await self.find(workspace, version):
            return known
        job = job_for("describe", {"source": source}, Access(), _SECONDS)
        # Empty, so that a module that reads its variables at the top can still be imported.
        blanks = dict.fromkeys(_VARIABLE.findall(source), "")
        job = replace(job, environment={**blanks, **job.environment})
        outcome = await self._sandboxes.run_once(None, Author(version), job)
        module = Module(version, source, self._description_in(outcome))
        # One that gave no tool may yet, once a package is installed.
        return await self._keep(workspace, module) if module.description.functions else module

    @threaded
    def find(self, workspace: str, version: str) -> Module | None:
        with self._db.read(workspace) as session:
            row = session.get(ModuleRow, {"workspace": workspace, "version": version})
        return _module_in(row) if row else None

    @threaded
    def _keep(self, workspace: str, module: Module) -> Module:
        with self._db.write(workspace) as session:
            if row := session.get(ModuleRow, {"workspace": workspace, "version": module.version}):
                return _module_in(row)
            told = module.description.model_dump(mode="json")
            session.add(ModuleRow(version=module.version, source=module.source, description=told))
        return module

    def _description_in(self, outcome: Outcome) -> Description:
        reply = reply_in(outcome)
        if tried := reply.violation or next(iter(outcome.denied), None):
            message = (
                f"It reaches for {tried.target} as it is imported, when it has no permissions. "
                "Do that inside the function."
            )
            return _only(message, reply.violation.line if reply.violation else None)
        for fault in reply.faults[:1]:
            if _WRONG_IMPORT.search(fault.message):
                return _only(f"{fault.message}. Write `{_IMPORT}`.", fault.line)
        if reply.unfit or len(reply.tools) > _MOST_TOOLS:
            return _only(f"It says too much. Keep to {_MOST_TOOLS} tools a file, simply typed.")
        read = [*map(self._function, reply.tools), *reply.faults[:_MOST_TOOLS]]
        functions = [one for one in read if isinstance(one, Function)]
        faults = sorted((x for x in read if isinstance(x, ToolFault)), key=lambda x: x.line or 0)
        return Description(functions=functions, faults=faults) if read else _only(_NONE)

    def _function(self, told: dict[str, Any]) -> Function | ToolFault:
        try:
            function = Function.model_validate(told)
            self._sandboxes.allowance.seconds(function.timeout)
        except ValidationError as error:
            why = explain(error.errors()).removeprefix("permissions: ").removeprefix("name: ")
        except BadInput as error:
            why = str(error)
        else:
            return function
        message = shortened(f"{told.get('name')}: {why}", 500) + "." * (why[-1] not in ".?")
        return ToolFault(line=line if type(line := told.get("line")) is int else 1, message=message)


def _only(message: str, line: int | None = None) -> Description:
    return Description(faults=[ToolFault(line=line, message=message)])


def _module_in(row: ModuleRow) -> Module:
    return Module(row.version, row.source, Description.model_validate(row.description))
