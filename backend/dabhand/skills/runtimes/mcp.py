"""`mcp`: one tool of an MCP server, under the skill's own name and description."""

from collections.abc import Iterable
from typing import Any

from dabhand.mcp_servers.names import prefix
from dabhand.mcp_servers.service import McpServers
from dabhand.mcp_servers.tool import McpResult, McpTool
from dabhand.skills.approvals import Approvals
from dabhand.skills.runtimes.tool import SkillTool
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call


class McpSkillTool(SkillTool[McpResult]):
    result = McpResult
    most_seconds = McpTool.most_seconds

    def __init__(
        self,
        skill: Skill,
        skills: Skills,
        approvals: Approvals,
        servers: McpServers,
        known: Iterable[McpTool],
    ) -> None:
        super().__init__(skill, skills)
        self._approvals = approvals
        self._servers = servers
        self._server, _, self._tool = skill.declared.entry.rpartition("/")
        its = [t for t in known if (t.origin.name, t.own_name) == (self._server, self._tool)]
        self._wrapped = its[0].name if its else prefix(self._server) + self._tool
        if skill.declared.arguments is None:
            self.schema = next((tool.schema for tool in its), {"type": "object"})

    @property
    def names(self) -> list[str]:
        return [self.name, self._wrapped]

    def checked_schema(self) -> dict[str, Any]:
        """What the skill does not declare is left to the tool's own check."""
        return {} if self._skill.declared.arguments is None else self.schema

    async def _run(self, call: Call, snapshot: Snapshot, values: dict[str, Any]) -> McpResult:
        await self._approvals.require(call.run, snapshot)
        tool = await self._servers.tool(call.run.caller, self._server, self._tool)
        return await tool.run(call, tool.accept(values))
