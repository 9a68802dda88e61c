"""Starting a skill, and checking what has been typed before it is saved."""

import asyncio
from itertools import islice

from dabhand.accounts.caller import Caller, Grant
from dabhand.authoring.editing.checks import Fault, Surroundings, faults_in
from dabhand.authoring.editing.starting import StarterKind, starter
from dabhand.authoring.editing.syntax import Syntax
from dabhand.errors import BadInput, Conflict, NotFound
from dabhand.mcp_servers.tool import McpTool
from dabhand.secrets.named import NAME, NamedSecrets
from dabhand.skills.contents import Contents
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.front_matter import standard_name
from dabhand.skills.library.edits import Edits, edited
from dabhand.skills.library.shelves import Opened
from dabhand.text import decode
from dabhand.tools.gate import Gate
from dabhand.workflows.checking import Checks

_MOST_FAULTS = 100


class Editor:
    def __init__(
        self, skills: SkillsFeature, gate: Gate, secrets: NamedSecrets, syntax: Syntax
    ) -> None:
        self._skills = skills
        self._gate = gate
        self._secrets = secrets
        self._syntax = syntax

    async def start(self, caller: Caller, title: str, kind: StarterKind, tool: str) -> str:
        """Save a starter as a draft, and give its name."""
        if not (name := standard_name(title)):
            raise BadInput("Give it a name with letters or digits in it.")
        await self._require_free(caller, name)
        wrapped = await self._mcp_tool(caller, tool) if kind == "mcp" else None
        contents = await asyncio.to_thread(starter, kind, name, title.strip(), wrapped)
        await self._skills.drafts.save(caller, contents, base=None)
        return name

    async def faults(self, caller: Caller, opened: Opened, edits: Edits) -> list[Fault]:
        contents = await self._edited(caller, opened, edits)
        compiler = await Checks(self._skills.service, self._gate).compiler(caller)
        text = decode(await asyncio.to_thread(contents.files[contents.instructions_path].read))
        stored = await self._secrets.among(caller.workspace, set(NAME.findall(text)))
        around = Surroundings(compiler, stored)
        found = islice(faults_in(contents, opened.skill.name, around), _MOST_FAULTS)
        return await asyncio.to_thread(list, found)

    async def syntax_faults(self, caller: Caller, opened: Opened, edits: Edits) -> list[Fault]:
        contents = await self._edited(caller, opened, edits)
        return await self._syntax.faults(caller.workspace, contents, set(edits))

    async def _edited(self, caller: Caller, opened: Opened, edits: Edits) -> Contents:
        caller.require(Grant.WRITE_SKILLS)
        contents = await asyncio.to_thread(edited, opened.contents, edits)
        contents.require_within_limits()
        return contents

    async def _require_free(self, caller: Caller, name: str) -> None:
        try:
            await self._skills.shelves.open(caller, name)
        except NotFound:
            return
        raise Conflict(f"There is already a skill called {name}. Edit it, or choose another name.")

    async def _mcp_tool(self, caller: Caller, name: str) -> McpTool:
        tool = await self._gate.find(caller, name) if name else None
        if not isinstance(tool, McpTool):
            raise BadInput("Choose the MCP server's tool that the skill is to call.")
        return tool
