"""Putting skills in the tool catalogue."""

from collections.abc import Sequence

from dabhand.accounts.caller import Caller
from dabhand.mcp_servers.service import McpServers
from dabhand.mcp_servers.tool import McpTool
from dabhand.skills.approvals import Approvals
from dabhand.skills.runtimes.function import FunctionTool
from dabhand.skills.runtimes.mcp import McpSkillTool
from dabhand.skills.runtimes.prompt import PromptTool
from dabhand.skills.runtimes.script import ScriptTool
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.tools.tool import AnyTool


class SkillTools:
    def __init__(
        self, skills: Skills, scripts: Scripts, approvals: Approvals, servers: McpServers
    ) -> None:
        self._skills = skills
        self._scripts = scripts
        self._approvals = approvals
        self._servers = servers

    async def all(self, caller: Caller, conversation: str | None) -> list[AnyTool]:
        found = (await self._skills.catalogue(caller, conversation)).skills
        skills = [one.skill for _, one in sorted(found.items()) if one.skill.declared.is_tool]
        wraps_mcp = any(skill.declared.runtime_type == "mcp" for skill in skills)
        known = await self._servers.tools(caller) if wraps_mcp else []
        return [self._tool_of(skill, known) for skill in skills]

    def _tool_of(self, skill: Skill, known: Sequence[McpTool]) -> AnyTool:
        match skill.declared.runtime_type:
            case "prompt":
                return PromptTool(skill, self._skills, self._scripts)
            case "function":
                return FunctionTool(skill, self._skills, self._approvals)
            case "mcp":
                return McpSkillTool(skill, self._skills, self._approvals, self._servers, known)
        return ScriptTool(skill, self._skills, self._scripts)
