"""One function, as the gate sees it."""

from dabhand.errors import DabhandError
from dabhand.registry.python.calls import Calls, Order
from dabhand.registry.python.description import Function
from dabhand.registry.python.modules import Module
from dabhand.registry.python.permissions import Permissions
from dabhand.registry.python.uses import Use, Uses
from dabhand.registry.tool import AddedTool, Value
from dabhand.sandbox.jobs import Author
from dabhand.tools.call import Call
from dabhand.tools.schema_tool import Given
from dabhand.tools.tool import Origin
from dabhand.wording import shortened


class PythonTool(AddedTool):
    def __init__(
        self, origin: str, module: Module, function: Function, calls: Calls, uses: Uses
    ) -> None:
        super().__init__(function.name, function.description, function.arguments)
        self.origin = Origin(kind="python", name=origin)
        self.version = module.version
        self.line = function.line
        self.result_schema = function.result
        self.permissions = function.permissions
        self._allowed = Permissions.of(function.permissions)
        self.may = self._allowed.in_words()
        self.secrets = self._allowed.capabilities.secrets
        kinds = {word.partition(":")[0] for word in function.permissions}
        self.is_independent = kinds <= {"secret", "env"}
        self.is_repeatable = kinds <= {"filesystem", "drive"}
        self.needs_granting = not kinds <= {"filesystem"}
        self._use = Use(function.name, origin, module.version)
        self._source = module.source
        self._timeout = function.timeout
        self._calls = calls
        self._uses = uses

    async def run(self, call: Call, arguments: Given) -> Value:
        await self._uses.note(call, self._use)
        author = Author(self.version, tool=self.name)
        order = Order(author, self._source, self._allowed, self._timeout, arguments.model_dump())
        reply, ran = await self._calls.make(call, order)
        for fault in reply.faults:
            where = f" on line {fault.line} of {self.origin.name}" if fault.line else ""
            raise DabhandError(f"{self.name} failed{where}. {shortened(fault.message, 2000)}")
        if reply.unfit:
            raise self._unfit(reply.unfit)
        value = self._checked(reply.result)
        await self._calls.keep(call, self._title, self._allowed, ran)
        return value
