"""A tool called by a program. It becomes a run only if it has to wait for a person."""

from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.turns import Said
from dabhand.runs.context import NeedsARun, RunContext
from dabhand.runs.schemas import Ending
from dabhand.runs.service import Runs, Work
from dabhand.tools.call import Call
from dabhand.tools.gate import Gate
from dabhand.tools.tool import Result


class DirectCalls:
    kind = "tool"

    def __init__(self, gate: Gate, runs: Runs) -> None:
        self._gate = gate
        self._runs = runs
        self.work_for_agents: Work | None = None
        """In place of `work`, where a model outside Dabhand asked for the call."""

    async def call(
        self, caller: Caller, conversation: str, name: str, given: dict[str, Any]
    ) -> Result | str:
        """Its result, or else the id of the run that will have it."""
        try:
            passing = self._runs.in_passing(caller, conversation)
            return await self._gate.call(Call(passing, "1"), name, given)
        except NeedsARun:
            return await self.start(caller, conversation, name, given)

    async def start(
        self,
        caller: Caller,
        conversation: str,
        name: str,
        given: dict[str, Any],
        for_an_agent: bool = False,
    ) -> str:
        """As a run, whose steps a person can watch."""
        tool = await self._gate.find(caller, name, conversation)
        turn = Said(tool.doing(tool.accept(given)))
        request = {"tool": name, "arguments": given, **({"agent": True} if for_an_agent else {})}
        return await self._runs.start(caller, conversation, self.kind, request, turn=turn)

    async def work(self, run: RunContext, request: dict[str, Any]) -> Ending:
        if request.get("agent") and self.work_for_agents:
            return await self.work_for_agents(run, request)
        result = await self._gate.call(Call(run, "1"), request["tool"], request["arguments"])
        return Ending(
            answer=result.failure or "Done.", outputs={"result": result.model_dump(mode="json")}
        )
