"""An archive or a repository, once it has been opened."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from dabhand.skills.contents import Contents
from dabhand.skills.skill import Skill


class SkillOrigin(BaseModel):
    kind: Literal["file", "address", "folder"]
    name: str
    """The file's or attached folder's name, or an address, which holds no password or token."""
    revision: str | None = None
    """A commit, where one is known."""
    path: str = ""
    """The skill's folder in it, less any wrapper whose name changes with each download."""


class Plugin(BaseModel):
    """The Claude plugin that a skill came in."""

    name: str
    version: str | None = None
    mcp_servers: list[str] = []
    left_out: list[str] = []
    """Sentences on its hooks, commands and agents, which are never run."""


class Licence(BaseModel):
    name: str
    """As its author states it, or as its text shows: "MIT"."""
    text: str | None = None


class Refused(BaseModel):
    path: str
    reason: str


@dataclass(frozen=True)
class Candidate:
    path: str
    """Of its SKILL.md, as the archive has it."""
    origin: SkillOrigin
    skill: Skill
    contents: Contents
    warnings: list[str]
    """The skill's own, and those about its files."""
    licence: Licence | None
    plugin: Plugin | None
    wanted: bool
    """False where the address names other skills and not this one."""


@dataclass(frozen=True)
class Shipment:
    name: str
    candidates: list[Candidate]
    refused: list[Refused]
    notes: list[str]
    close: Callable[[], None]
    """Frees all that it holds. Its files can be read until then."""
