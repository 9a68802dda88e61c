"""A skill, as its SKILL.md describes it."""

import hashlib
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from dabhand.skills.declaration import Declaration

WORKFLOW_FILE = "workflow.skill"


@dataclass(frozen=True)
class Skill:
    name: str
    title: str
    description: str
    triggers: tuple[str, ...]
    version: str | None
    author: str | None
    steps: tuple[str, ...]
    references: tuple[str, ...]
    body: str
    declared: Declaration
    fault: "BrokenSkill | None"
    """What is wrong with its declaration. It then loads as plain instructions."""

    @property
    def summary(self) -> str:
        """How a model is to recognise it."""
        triggers = f" Triggers: {'; '.join(self.triggers)}." if self.triggers else ""
        return " ".join(f"{self.description}{triggers}".split())

    @property
    def tool_name(self) -> str:
        """Its own name, unless that is a built-in tool's or has letters that providers refuse."""
        if self.name.isascii() and self.name != "extract":
            return self.name
        plain = self.name.encode("ascii", "ignore").decode().strip("-")[:56] or "skill"
        return f"{plain}-{hashlib.sha256(self.name.encode()).hexdigest()[:6]}"

    @property
    def is_only_a_tool(self) -> bool:
        """Then there is nothing to gain by activating it."""
        has_more_to_say = self.declared.runtime_type != "prompt" and (self.body or self.steps)
        return self.declared.is_tool and not has_more_to_say


class Problem(BaseModel):
    """Why a skill, or its workflow, cannot be used."""

    model_config = ConfigDict(frozen=True)

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}"


class BrokenSkill(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line
