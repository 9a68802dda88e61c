"""Which tools a caller has: those that are always there, and those that come and go."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from dabhand.accounts.caller import Caller
from dabhand.errors import NotFound, suggest
from dabhand.tools.tool import AnyTool

Source = Callable[[Caller, str | None], Awaitable[Iterable[AnyTool]]]
"""Gives tools that come and go, in a conversation or in any. Each turn asks, so be quick."""
Arrival = Callable[[Caller, str], Awaitable[None]]
"""Waits for those of a source's tools that a text names, and that are still on their way."""
Excuse = Callable[[Caller, str], Awaitable[str | None]]
"""Says why a source lacks a tool that it was meant to have."""


class Toolbox:
    def __init__(self) -> None:
        self._tools: dict[str, AnyTool] = {}
        self._sources: list[Source] = []
        self._arrivals: list[Arrival] = []
        self._excuses: list[Excuse] = []
        self._stand_ins: dict[str | None, Mapping[str, AnyTool]] = {}

    def register(self, *tools: AnyTool) -> None:
        self._tools |= {tool.name: tool for tool in tools}

    def draw_on(self, *sources: Source) -> None:
        """Of two tools with one name, a registered one is used, and else the first source's."""
        self._sources += sources

    def wait_with(self, arrival: Arrival) -> None:
        self._arrivals.append(arrival)

    def explain_with(self, excuse: Excuse) -> None:
        self._excuses.append(excuse)

    @contextmanager
    def standing_in(self, conversation: str, tools: Mapping[str, AnyTool]) -> Iterator[None]:
        """For a replay: meanwhile, that conversation has these tools and no others."""
        self._stand_ins[conversation] = tools
        try:
            yield
        finally:
            del self._stand_ins[conversation]

    def registered(self, caller: Caller) -> dict[str, AnyTool]:
        """Those that are always there, even the hidden ones."""
        return {name: tool for name, tool in self._tools.items() if tool.grant in caller.grants}

    async def offered(
        self, caller: Caller, named_in: str = "", conversation: str | None = None
    ) -> dict[str, AnyTool]:
        """Those of the known tools that are not off."""
        known = await self.known(caller, named_in, conversation)
        return {name: tool for name, tool in known.items() if not tool.off}

    async def known(
        self, caller: Caller, named_in: str = "", conversation: str | None = None
    ) -> dict[str, AnyTool]:
        """It waits only for tools that `named_in` names."""
        if conversation in self._stand_ins:
            return dict(self._stand_ins[conversation])
        for arrival in self._arrivals if named_in else ():
            await arrival(caller, named_in)
        tools = {name: tool for name, tool in self._tools.items() if not tool.is_hidden}
        for source in self._sources:
            for tool in await source(caller, conversation):
                if tool.name not in self._tools:
                    tools.setdefault(tool.name, tool)
        return {name: tool for name, tool in tools.items() if tool.grant in caller.grants}

    async def find(self, caller: Caller, name: str, conversation: str | None = None) -> AnyTool:
        if conversation not in self._stand_ins and (tool := self._tools.get(name)):
            caller.require(tool.grant)
            return tool
        if name not in (known := await self.known(caller, name, conversation)):
            reasons = filter(None, [await excuse(caller, name) for excuse in self._excuses])
            raise NotFound(f"There is no tool '{name}'. {next(reasons, suggest(name, known))}")
        return known[name]
