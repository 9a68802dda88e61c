"""What a skill's tool is, whatever its runtime."""

from abc import abstractmethod
from typing import Any

from dabhand.accounts.caller import Grant
from dabhand.errors import BadInput, Conflict
from dabhand.skills.arguments import completed, schema_of
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.tools.call import Call
from dabhand.tools.schema_tool import Given, SchemaTool
from dabhand.tools.tool import Origin, R


class SkillTool(SchemaTool[R]):
    grant = Grant.USE_SKILLS

    def __init__(self, skill: Skill, skills: Skills) -> None:
        declared = skill.declared
        super().__init__(skill.tool_name, skill.summary, schema_of(declared.arguments or {}))
        self.origin = Origin(kind="skill", name=skill.name, runtime_type=declared.runtime_type)
        self.permissions = declared.permissions
        self._skill = skill
        self._skills = skills

    def accept(self, given: dict[str, Any]) -> Given:
        """Models and forms say null for an argument that they leave out."""
        return super().accept({name: value for name, value in given.items() if value is not None})

    async def consequences(self, call: Call, arguments: Given) -> list[str]:
        return self._skill.declared.consequences

    async def run(self, call: Call, arguments: Given) -> R:
        snapshot = await self._skills.snapshot(call.run, self._skill.name)
        if snapshot.skill.declared != self._skill.declared:
            raise Conflict(f"The skill {self._skill.name} was edited during this run. Ask again.")
        values, declared = arguments.model_dump(), self._skill.declared.arguments
        try:
            values = values if declared is None else completed(declared, values)
        except ValueError as error:
            raise BadInput(f"Wrong arguments for {self.name}. {error}.") from None
        return await self._run(call, snapshot, values)

    @abstractmethod
    async def _run(self, call: Call, snapshot: Snapshot, values: dict[str, Any]) -> R: ...

    def doing(self, arguments: Given) -> str:
        return f"Using the skill “{self._skill.title}”"

    def done(self, arguments: Given, result: R) -> str:
        return f"Used the skill “{self._skill.title}”{', which failed' * bool(result.failure)}"
