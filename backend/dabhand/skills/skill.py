"""A skill, as its SKILL.md describes it."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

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
