"""Putting skills in the tool catalogue."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dabhand.accounts.caller import Caller
from dabhand.mcp_servers.service import McpServers
from dabhand.mcp_servers.tool import McpTool
from dabhand.skills.approvals import Approvals
from dabhand.skills.found import Catalogue
from dabhand.skills.runtimes.function import FunctionTool
from dabhand.skills.runtimes.mcp import McpSkillTool
from dabhand.skills.runtimes.prompt import PromptTool
from dabhand.skills.runtimes.script import ScriptTool
from dabhand.skills.scripts import Scripts
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.tools.tool import AnyTool


class _Made(NamedTuple):
    known: list[McpTool]
    tools: list[AnyTool]


class SkillTools:
    def __init__(
        self, skills: Skills, scripts: Scripts, approvals: Approvals, servers: McpServers
    ) -> None:
        self._skills = skills
        self._scripts = scripts
        self._approvals = approvals
        self._servers = servers
        self._made: WeakKeyDictionary[Catalogue, _Made] = WeakKeyDictionary()

    async def all(self, caller: Caller, conversation: str | None) -> list[AnyTool]:
        """They are made again only when the skills change, or the MCP tools that some wrap."""
        catalogue = await self._skills.catalogue(caller, conversation)
        skills, wraps_mcp = _those_that_are_tools(catalogue)
        known = list(await self._servers.tools(caller)) if wraps_mcp else []
        made = self._made.get(catalogue)
        if made is None or made.known != known:
            made = _Made(known, [self._tool_of(skill, known) for skill in skills])
            self._made[catalogue] = made
        return made.tools

    def _tool_of(self, skill: Skill, known: Sequence[McpTool]) -> AnyTool:
        match skill.declared.runtime_type:
            case "prompt":
                return PromptTool(skill, self._skills, self._scripts)
            case "function":
                return FunctionTool(skill, self._skills, self._approvals)
            case "mcp":
                return McpSkillTool(skill, self._skills, self._approvals, self._servers, known)
        return ScriptTool(skill, self._skills, self._scripts)


@lru_cache(maxsize=8)
def _those_that_are_tools(catalogue: Catalogue) -> tuple[list[Skill], bool]:
    """And whether any wraps an MCP server's."""
    found = sorted(catalogue.skills.items())
    skills = [one.skill for _, one in found if one.skill.declared.is_tool]
    return skills, any(skill.declared.runtime_type == "mcp" for skill in skills)
