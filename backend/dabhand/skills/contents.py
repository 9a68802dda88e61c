"""A skill's files, wherever they are kept."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

MOST_FILES = 2000


@dataclass(frozen=True)
class SkillFile:
    size: int
    read: Callable[[], bytes]
    """It may block."""
    executable: bool = False


class Layout(BaseModel):
    """Where a skill stood among the files that it came with."""

    model_config = ConfigDict(frozen=True)

    within: str = ""
    """The last folders of its path, its own included: as many as its `../` climb out of."""
    plugin_root: str = "."
    """From its folder, such as `../..`."""


@dataclass(frozen=True)
class Contents:
    files: Mapping[str, SkillFile]
    """By path from the skill's folder. Those outside it begin with `../`."""
    layout: Layout = field(default_factory=Layout)

    @property
    def instructions_path(self) -> str:
        return instructions_among(self.files)


def instructions_among(paths: Mapping[str, object]) -> str:
    return min(path for path in paths if path.lower() == "skill.md")
