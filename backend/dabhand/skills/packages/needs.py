"""What must be installed before a skill's scripts run."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Package(BaseModel):
    model_config = ConfigDict(frozen=True)

    index: Literal["pypi", "npm"]
    requirement: str
    """A name, perhaps with versions: `pyyaml>=6`, `docx@^9`. Never an address or a path."""
    file: str = ""
    """Where it was found. Empty if a person added it."""
    declared: bool = True
    """False if its name was only inferred from an import."""


class Program(BaseModel):
    name: str
    file: str
    line: int


class MissingProgram(Program):
    image: str | None
    """One of Dabhand's that has it."""
    advice: str


class Needs(BaseModel):
    packages: list[Package] = []
    programs: list[Program] = []
    """All that it starts, whether or not a sandbox has them."""
    notes: list[str] = []
    """What it asks for that will not be installed, and why."""
