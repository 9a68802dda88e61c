"""What a person lets one version of a skill in the Library do. It is kept beside the skill."""

from dataclasses import replace
from typing import Self

from pydantic import ConfigDict

from dabhand.skills.capabilities import Capabilities
from dabhand.skills.skill import Skill
from dabhand.text import Body


class Grants(Body):
    model_config = ConfigDict(frozen=True, extra="forbid")

    capabilities: Capabilities = Capabilities()
    """These take the place of any that the skill declares."""
    commands: bool = False
    """Code that the model writes for this skill gets the capabilities too, as its scripts do."""
    runtime: bool = False
    """It may call the function or the MCP tool that is its `entry`."""
    image: bool = False
    """It may run in the image that it names, which is not Dabhand's."""
    always_apply: bool = False
    tools: tuple[str, ...] = ()
    """Those that reach outside, and that its workflow may call without asking."""

    @classmethod
    def asked_by(cls, skill: Skill) -> Self:
        declared = skill.declared
        return cls(
            capabilities=declared.capabilities,
            runtime=declared.runtime_type in ("function", "mcp"),
            image=bool(declared.foreign_image),
            always_apply=skill.always_apply,
        )

    def applied_to(self, skill: Skill) -> Skill:
        """Whatever it declares, it has only this."""
        sandbox = skill.declared.sandbox
        if skill.declared.foreign_image and not self.image:
            sandbox = sandbox.model_copy(update={"image": None})
        granted = {"capabilities": self.capabilities, "sandbox": sandbox}
        return replace(
            skill,
            declared=skill.declared.model_copy(update=granted),
            always_apply=skill.always_apply and self.always_apply,
        )
