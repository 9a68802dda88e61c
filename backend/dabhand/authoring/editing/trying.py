"""The ways to try a skill in its test chat."""

import asyncio
from datetime import UTC, datetime

from pydantic import BaseModel

from dabhand.accounts.caller import Caller
from dabhand.skills.feature import SkillsFeature
from dabhand.skills.grants import Grants
from dabhand.skills.library.drafts import grants_on_publishing
from dabhand.skills.library.shelves import Opened
from dabhand.skills.skill import WORKFLOW_FILE
from dabhand.text import decode
from dabhand.tools.gate import Gate
from dabhand.tools.routes import ToolEntry
from dabhand.workflows.checking import Checks
from dabhand.workflows.forms import Form, form_for
from dabhand.workflows.language.faults import BadWorkflow


class WaysIn(BaseModel):
    name: str
    form: Form | None = None
    tool: ToolEntry | None = None
    withheld: list[str]
    """What it will be allowed once it is published, and is not in this chat."""
    fault: str | None = None
    """Why it has no form, or is not a tool."""


class Trying:
    def __init__(self, skills: SkillsFeature, gate: Gate) -> None:
        self._skills = skills
        self._gate = gate
        self._checks = Checks(skills.service, gate)

    async def ways_in(self, caller: Caller, opened: Opened, conversation: str) -> WaysIn:
        skill, workflow = opened.skill, opened.contents.files.get(WORKFLOW_FILE)
        ways = WaysIn(name=skill.name, withheld=await self._withheld(caller, opened, conversation))
        source = decode(await asyncio.to_thread(workflow.read)) if workflow else ""
        tools = await self._gate.offered(caller, source, conversation)
        if (tool := tools.get(skill.tool_name)) and tool.origin.name == skill.name:
            ways.tool = ToolEntry.of(tool)
        if skill.fault:
            ways.fault = f"SKILL.md, line {skill.fault.line}: {skill.fault}"
        try:
            if workflow:
                compiled = await self._checks.compile(caller, source, skill.name, conversation)
                ways.form = form_for(skill, compiled.workflow, "", datetime.now(UTC).date())
        except BadWorkflow as error:
            ways.fault = f"{WORKFLOW_FILE}, line {error.faults[0].line}: {error.faults[0].message}"
        return ways

    async def _withheld(self, caller: Caller, opened: Opened, conversation: str) -> list[str]:
        stage = await asyncio.to_thread(self._skills.stages.of, caller, conversation)
        draft = opened.edition
        if not (draft and stage and stage.grants == Grants() and draft.version.grants is None):
            return []
        grants = grants_on_publishing(draft)
        return grants.applied_to(opened.skill).declared.asks if grants != Grants() else []
