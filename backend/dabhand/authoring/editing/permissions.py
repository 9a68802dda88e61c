"""What a call of a tool may do, in plain words."""

from dabhand.accounts.caller import Caller, Grant
from dabhand.registry.tool import AddedTool
from dabhand.skills.service import Skills
from dabhand.tools.gate import Gate
from dabhand.tools.tool import AnyTool

_OWN_FILES = "Read, add and change the conversation's files"
_ASKS = "Run only once you have approved the call"
_BY_GRANT = {
    Grant.READ_FILES: ["Read the conversation's files, and those on the drive"],
    Grant.WRITE_DRIVE: ["Change the drive. You are asked before it replaces or deletes anything"],
    Grant.RUN_CODE: [_OWN_FILES],
    Grant.USE_SKILLS: ["Use skills, each within what it has been allowed"],
    Grant.WRITE_SKILLS: ["Save drafts, which have no effect until a person accepts them"],
}
_BY_WORD = {
    "network:https": "Send its arguments beyond Dabhand, where the operator has allowed it",
    "filesystem:read": "Read the conversation's files",
    "filesystem:write": "Add to the conversation's files",
    "model": "Send its arguments to the model",
}


class Permissions:
    def __init__(self, skills: Skills, gate: Gate) -> None:
        self._skills = skills
        self._gate = gate

    async def of(self, caller: Caller, name: str) -> list[str]:
        tool = await self._gate.find(caller, name)
        may = await self._own(caller, tool) + [_ASKS] * self._gate.asks_before(tool)
        return list(dict.fromkeys(may))

    async def _own(self, caller: Caller, tool: AnyTool) -> list[str]:
        if isinstance(tool, AddedTool):
            return list(tool.may)
        origin = tool.origin
        if origin.kind == "mcp":
            return [f"Send its arguments to the MCP server {origin.name}, which acts on them"]
        if origin.kind == "built_in" and tool.grant is Grant.USE_TOOLS:
            return [_BY_WORD[word] for word in tool.permissions if word in _BY_WORD]
        if origin.kind == "built_in":
            return _BY_GRANT.get(tool.grant, []) if tool.name != "ask_user" else []
        declared = (await self._skills.find(caller, origin.name or "")).skill.declared
        runs_code, asks = bool(declared.entry_file), bool(declared.requires_approval)
        return [_OWN_FILES] * runs_code + declared.asks + [_ASKS] * asks
