"""What must be installed before a skill's scripts run."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from dabhand_kit.packages import Index
from dabhand_kit.packages.requirements import MOST_PACKAGES, name_of


class Package(BaseModel):
    model_config = ConfigDict(frozen=True)

    index: Index
    requirement: str
    """A name, perhaps with versions: `pyyaml>=6`, `docx@^9`. Never an address or a path."""
    file: str = ""
    """Where it was found. Empty if a person added it."""
    declared: bool = True
    """False if it was only inferred, from an import or from the instructions."""

    @field_validator("requirement")
    @classmethod
    def _trimmed(cls, requirement: str) -> str:
        return requirement.strip()

    @model_validator(mode="after")
    def _is_from_the_index(self) -> Self:
        name_of(self.index, self.requirement)
        return self

    @property
    def name(self) -> str:
        return name_of(self.index, self.requirement)


class Program(BaseModel):
    name: str
    file: str
    line: int


class MissingProgram(Program):
    image: str | None
    """One of Dabhand's that has it."""
    advice: str


class Needs(BaseModel):
    packages: list[Package] = Field([], max_length=MOST_PACKAGES)
    programs: list[Program] = []
    """All that it starts, whether or not a sandbox has them."""
    notes: list[str] = []
    """What it asks for that will not be installed, and why."""
