"""The graph of a skill's workflow, as it is now or as a run used it."""

from dabhand.accounts.caller import Caller
from dabhand.errors import NotFound
from dabhand.runs.service import Runs
from dabhand.skills.service import Skills
from dabhand.storage.database import threaded
from dabhand.tools.gate import Gate
from dabhand.workflows.checking import Checks
from dabhand.workflows.language.faults import BadWorkflow
from dabhand.workflows.language.graph import graph_of
from dabhand.workflows.language.graph_model import Graph
from dabhand.workflows.opening import source_in, source_of, unchecked


class Drawings:
    def __init__(self, skills: Skills, gate: Gate, runs: Runs) -> None:
        self._skills = skills
        self._checks = Checks(skills, gate)
        self._runs = runs

    async def of_skill(self, caller: Caller, name: str, conversation: str | None = None) -> Graph:
        source = source_of(await self._skills.find(caller, name, conversation))
        return await self._drawn(caller, source, name, conversation)

    async def of_run(self, caller: Caller, id: str) -> Graph:
        run = await self._runs.get(caller, id)
        if name := run.request.get("skill"):
            if snapshot := await self._skills.as_used(caller, run.id, name):
                return await self._drawn(caller, source_in(snapshot), name, run.conversation)
            if run.status in ("queued", "running"):
                return await self.of_skill(caller, name, run.conversation)
        raise NotFound("This run did not follow a workflow, so it has no graph.")

    async def _drawn(
        self, caller: Caller, source: str, name: str, conversation: str | None
    ) -> Graph:
        try:
            compiled = await self._checks.compile(caller, source, name, conversation)
        except BadWorkflow:  # It can be drawn though a tool that it used has gone.
            compiled = await unchecked(source)
        return await threaded(graph_of)(compiled)
