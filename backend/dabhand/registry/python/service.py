"""From a module's source to its tools."""

from dabhand.accounts.caller import Caller
from dabhand.registry.faults import ToolFault
from dabhand.registry.python.calls import Calls
from dabhand.registry.python.modules import Module, Modules
from dabhand.registry.python.tool import PythonTool
from dabhand.registry.python.uses import Uses


class PythonTools:
    def __init__(self, modules: Modules, calls: Calls, uses: Uses) -> None:
        self._modules = modules
        self._calls = calls
        self._uses = uses

    async def of(
        self, workspace: str, origin: str, source: str
    ) -> tuple[list[PythonTool], list[ToolFault]]:
        module = await self._modules.of(workspace, source)
        return self._tools_in(origin, module), module.description.faults

    async def as_it_ran(self, caller: Caller, run: str, call: str) -> PythonTool | None:
        """Even if its file has changed or gone since."""
        use = await self._uses.of(caller, run, call)
        if not use or not (module := await self._modules.find(caller.workspace, use.version)):
            return None
        return next(one for one in self._tools_in(use.origin, module) if one.name == use.tool)

    def _tools_in(self, origin: str, module: Module) -> list[PythonTool]:
        functions = module.description.functions
        return [PythonTool(origin, module, one, self._calls, self._uses) for one in functions]
