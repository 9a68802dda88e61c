"""Adding, listing and removing a team's own tools."""

from collections.abc import Mapping
from dataclasses import replace

from dabhand.accounts.caller import Caller, Grant
from dabhand.errors import BadInput, Conflict, NotFound, suggest
from dabhand.mcp_servers.rules import admit
from dabhand.registry.addition import Addition
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.faults import ToolFault, checked_name
from dabhand.registry.python.service import PythonTools
from dabhand.registry.roster import Loaded, Roster
from dabhand.registry.schemas import Added, AddedList, OwnTool
from dabhand.registry.store import Store
from dabhand.sandbox.addresses import Addresses
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool
from dabhand.wording import shortened


class Registry:
    def __init__(
        self, roster: Roster, store: Store, python: PythonTools, gate: Gate, addresses: Addresses
    ) -> None:
        self.as_it_ran = python.as_it_ran
        self._roster = roster
        self._store = store
        self._gate = gate
        self._addresses = addresses

    async def all(self, caller: Caller) -> AddedList:
        caller.require(Grant.USE_TOOLS)
        loaded, known = await self._roster.all(caller.workspace), await self._known(caller)
        added = [_told(caller, one, known) for one in loaded]
        is_admin = Grant.MANAGE_TOOLS in caller.grants
        return AddedList(added=added, folder=str(self._roster.folder) if is_admin else None)

    async def excuse(self, caller: Caller, name: str) -> str | None:
        """Why there is no such tool, if one was meant."""
        for one in await self._roster.all(caller.workspace):
            if one.faults and name in one.addition.likely_names:
                own = (fault for fault in one.faults if fault.message.startswith(f"{name}:"))
                return next(own, one.faults[0]).at(one.addition.label)
        return None

    async def check(self, caller: Caller, name: str, source: str) -> Added:
        """What saving it would add."""
        caller.require(Grant.MANAGE_TOOLS)
        return await self._trial(caller, Addition(name, source=source))

    async def save_module(self, caller: Caller, name: str, source: str) -> Added:
        """Saving it approves its permissions."""
        caller.require(Grant.MANAGE_TOOLS)
        return await self._save(caller, Addition(name, source=source))

    async def save_endpoint(self, caller: Caller, name: str, endpoint: Endpoint) -> Added:
        old = (await self._store.all(caller.workspace)).get(name)
        _require_leave(caller, old is not None and old.by_admin)
        was = old.definition if old and old.endpoint else None
        admitted = await admit(caller, name, endpoint.entry, was, self._addresses)
        endpoint = endpoint.model_copy(update={"headers": admitted.entry.headers})
        return await self._save(caller, Addition(name, None, endpoint, by_admin=admitted.by_admin))

    async def remove(self, caller: Caller, name: str) -> None:
        on_page = await self._store.all(caller.workspace)
        _require_leave(caller, name in on_page and on_page[name].by_admin)
        if name in on_page:
            return await self._store.put(caller.workspace, name, None)
        for one in (await self.all(caller)).added:
            if name in (one.name, one.file, *(tool.name for tool in one.tools)):
                how = f"Delete tools/{one.file}" if one.file else f"Edit or remove '{one.name}'"
                raise Conflict(f"'{name}' comes from {one.file or one.name}. {how}.")
        raise NotFound(f"No '{shortened(name, 80)}' has been added. {suggest(name, on_page)}")

    async def _save(self, caller: Caller, addition: Addition) -> Added:
        try:
            name = checked_name(addition.name)
        except ValueError as error:
            raise BadInput(f"{error}.") from None
        old = (await self._store.all(caller.workspace)).get(name)
        if old and bool(old.endpoint) != bool(addition.endpoint):
            raise Conflict(f"'{name}' is the name of another kind of tool. Choose another.")
        if faults := (await self._trial(caller, addition)).faults:
            raise BadInput(" ".join(fault.at(name) for fault in faults))
        await self._store.put(caller.workspace, name, addition)
        added = (await self.all(caller)).added
        return next(one for one in added if (one.name, one.file) == (name, None))

    async def _trial(self, caller: Caller, addition: Addition) -> Added:
        loaded = await self._roster.load(caller.workspace, addition)
        own = [one for one in await self._roster.all(caller.workspace) if not one.addition.path]
        replaced = [tool for one in own if one.addition.name == addition.name for tool in one.tools]
        others = {n: t for n, t in (await self._known(caller)).items() if t not in replaced}
        return _told(caller, loaded, {tool.name: tool for tool in reversed(loaded.tools)} | others)

    async def _known(self, caller: Caller) -> dict[str, AnyTool]:
        """A name is taken even by a hidden tool, or one that the caller may not use."""
        anyone = replace(caller, grants=frozenset(Grant))
        return await self._gate.known(anyone) | self._gate.registered(anyone)


def _require_leave(caller: Caller, is_an_admins: bool) -> None:
    if Grant.MANAGE_TOOLS not in caller.grants:
        caller.require(Grant.MANAGE_TOOLS if is_an_admins else Grant.ADD_TOOLS)


def _told(caller: Caller, loaded: Loaded, known: Mapping[str, AnyTool]) -> Added:
    addition, path = loaded.addition, loaded.addition.path
    used = [tool for tool in loaded.tools if known.get(tool.name, tool) is tool]
    clashes = [
        ToolFault(line=tool.line, message=_taken_by(known[tool.name]))
        for tool in loaded.tools
        if tool not in used
    ]
    grants = {Grant.MANAGE_TOOLS} if addition.by_admin else {Grant.MANAGE_TOOLS, Grant.ADD_TOOLS}
    may_change = not path and bool(grants & caller.grants)
    is_python = path.suffix.lower() == ".py" if path else addition.source is not None
    return Added(
        name=addition.name,
        kind="python" if is_python else "http",
        file=path.name if path else None,
        tools=[*map(OwnTool.of, used)],
        faults=[*loaded.faults, *clashes],
        source=addition.source if may_change else None,
        endpoint=addition.endpoint.without_values() if may_change and addition.endpoint else None,
    )


def _taken_by(other: AnyTool) -> str:
    kind, name = other.origin.kind, other.origin.name
    whose = {"built_in": "a built-in tool", "skill": "a skill"}.get(kind, f"a tool of {name}")
    return f"{other.name} is already the name of {whose}. Choose another."
