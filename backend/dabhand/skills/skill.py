"""A skill, as its SKILL.md describes it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from dabhand.skills.declaration import Declaration
from dabhand.text import well_formed

WORKFLOW_FILE = "workflow.skill"
WIZARD_FILE = "wizard.json"
WIZARD_FILES = (WIZARD_FILE, "customise.json")
"""A skill that has either opens in the wizard."""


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
    keys: Mapping[str, Any] = field(default_factory=dict)
    """All of its front matter, as text, lists and mappings."""
    warnings: tuple[str, ...] = ()
    """One for each repair that reading it took."""
    licence: str | None = None
    argument_hint: str | None = None
    allowed_tools: tuple[str, ...] | None = None
    """As written: `Read`, `Bash(git:*)`."""
    is_draft: bool = False
    """It says `is_published: false`. Approving or publishing it overrules that."""
    always_apply: bool = False
    model_may_pick: bool = True
    user_may_pick: bool = True
    when_to_use: str | None = None
    not_for: tuple[str, ...] = ()
    """Requests that look like its own, and should not start it."""

    @property
    def summary(self) -> str:
        """How a model is to recognise it."""
        triggers = f" Triggers: {'; '.join(self.triggers)}." if self.triggers else ""
        when = self.when_to_use or ""
        when = "" if when in self.description else f" When to use it: {when}"
        not_for = f" Not for: {'; '.join(self.not_for)}." if self.not_for else ""
        return " ".join(f"{self.description}{when}{triggers}{not_for}".split())

    @property
    def numbered_steps(self) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1))

    @property
    def slips(self) -> list[str]:
        """All that its author should know of: what was repaired, and any fault."""
        fault = [f"SKILL.md, line {self.fault.line}: {self.fault}"] if self.fault else []
        return [*self.warnings, *fault]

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


_Shown = Annotated[str, BeforeValidator(well_formed)]
"""A folder's name need not be UTF-8, and JSON must."""


class Problem(BaseModel):
    """Why a skill, or its workflow, cannot be used."""

    model_config = ConfigDict(frozen=True)

    file: _Shown
    line: int
    message: _Shown

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}"


class BrokenSkill(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line
