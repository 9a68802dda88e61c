"""Listing and calling skills for another agent. Every call goes through the gate."""

import asyncio
import json
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.errors import NotFound, suggest
from dabhand.serving.general import GetRun, RunSkill, SearchSkills
from dabhand.serving.listing import as_tool, runs_by_itself
from dabhand.serving.schemas import ServedCall, ServedReply, ServedTool, outcome_schema
from dabhand.skills.found import Found
from dabhand.skills.routing.service import Router
from dabhand.skills.service import Skills
from dabhand.tools.direct import DirectCalls
from dabhand.tools.gate import Gate
from dabhand.workflows.forms import FilledForm
from dabhand.workflows.service import Workflows

_MOST_LISTED = 50
"""A client puts every tool in its model's prompt, and some refuse many more."""
_READ, _SCRIPT = "read_skill_file", "run_script"
_ELSEWHERE = (
    "These instructions were written for Dabhand's own agent. From here you can use "
    f"`{_READ}` and `{_SCRIPT}`, with the skill '{{}}'. A script sees only the files that you "
    "attach to that call, and what it makes is handed over. For any other tool, use your own."
)


class Serving:
    def __init__(
        self, skills: Skills, router: Router, workflows: Workflows, gate: Gate, direct: DirectCalls
    ) -> None:
        self._skills = skills
        self._router = router
        self._workflows = workflows
        self._gate = gate
        self._direct = direct

    async def tools(self, caller: Caller) -> list[ServedTool]:
        """Pinned skills first, then those that run by themselves, and bundled ones last of each."""
        catalogue, tools = await self._skills.catalogue(caller), await self._gate.offered(caller)

        def place(found: Found) -> tuple[bool, bool, bool, str]:
            name = found.skill.name
            is_bundled = catalogue.shelves[name] == "bundled"
            return name not in catalogue.pinned, not runs_by_itself(found), is_bundled, name

        def first() -> list[ServedTool]:
            served = (one for one in catalogue.skills.values() if one.skill.model_may_pick)
            return [as_tool(one, tools) for one in sorted(served, key=place)[:_MOST_LISTED]]

        general = [one.served() for one in (SearchSkills, RunSkill, GetRun)] + [
            ServedTool(
                name=name,
                title=name.replace("_", " ").capitalize(),
                description=tools[name].description,
                input_schema=tools[name].schema,
                output_schema=outcome_schema({"type": "object"}) if name == _SCRIPT else None,
            )
            for name in (_READ, _SCRIPT)
            if name in tools
        ]
        taken = {one.name for one in general}
        return [one for one in await asyncio.to_thread(first) if one.name not in taken] + general

    async def call(self, caller: Caller, call: ServedCall) -> ServedReply:
        name, given = call.tool, call.arguments
        if name == SearchSkills.tool:
            return ServedReply(text=await self._search(caller, SearchSkills.accept(given)))
        if name in (_READ, _SCRIPT):
            named = (await self._gate.find(caller, name)).accept(given).skill
            given = {**given, "skill": (await self._published(caller, named)).skill.name}
            use = self._read if name == _READ else self._start
            return await use(caller, call.conversation, name, given)
        if name == RunSkill.tool:
            asked = RunSkill.accept(given)
            name, given = asked.name, asked.inputs
        return await self._use(
            caller, call.conversation, await self._published(caller, name), given
        )

    async def _use(
        self, caller: Caller, conversation: str, found: Found, given: dict[str, Any]
    ) -> ServedReply:
        skill = found.skill
        if found.has_workflow:
            form = FilledForm(skill=skill.name, inputs=given)
            return ServedReply(run=await self._workflows.start(caller, conversation, form))
        if runs_by_itself(found):
            return await self._start(caller, conversation, skill.tool_name, given)
        if skill.declared.is_tool:
            reply = await self._read(caller, conversation, skill.tool_name, given)
        else:
            given = {**given, "name": skill.name}
            reply = await self._read(caller, conversation, "activate_skill", given)
        reply.text = reply.text and f"{reply.text}\n\n{_ELSEWHERE.format(skill.name)}"
        return reply

    async def _start(
        self, caller: Caller, conversation: str, tool: str, given: dict[str, Any]
    ) -> ServedReply:
        run = await self._direct.start(caller, conversation, tool, given, for_an_agent=True)
        return ServedReply(run=run)

    async def _read(
        self, caller: Caller, conversation: str, tool: str, given: dict[str, Any]
    ) -> ServedReply:
        result = await self._direct.call(caller, conversation, tool, given)
        if isinstance(result, str):
            return ServedReply(run=result)
        return ServedReply(text=str(result.for_model()))

    async def _search(self, caller: Caller, asked: SearchSkills) -> str:
        catalogue, tools = await self._skills.catalogue(caller), await self._gate.offered(caller)
        ranked = await self._router.at_once(catalogue, asked.query, asked.limit)
        found = [
            await asyncio.to_thread(as_tool, catalogue.skills[one.skill.name], tools)
            for one in ranked
        ]
        told = [one.model_dump(include={"name", "description", "input_schema"}) for one in found]
        return json.dumps(told, ensure_ascii=False)

    async def _published(self, caller: Caller, name: str) -> Found:
        """Not `Skills.find`, which also gives a bundled skill that is switched off."""
        skills = (await self._skills.catalogue(caller)).skills.values()
        served = {one.skill.tool_name: one for one in skills if one.skill.model_may_pick}
        by_name = (one for one in served.values() if one.skill.name == name)
        if found := served.get(name) or next(by_name, None):
            return found
        raise NotFound(f"No published skill is called '{name}'. {suggest(name, served)}")
