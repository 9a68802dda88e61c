"""A skill's files, wherever they are kept."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import BaseModel, ConfigDict

from dabhand.conversations.paths import require_one_tree
from dabhand.errors import BadInput, TooLarge
from dabhand.sandbox.protocol import MB, MOST_BUNDLE_BYTES

MOST_FILES = 2000
_MOST_INSTRUCTION_BYTES = 1_000_000


@dataclass(frozen=True)
class SkillFile:
    size: int
    read: Callable[[], bytes]
    """It may block."""
    executable: bool = False

    @classmethod
    def of(cls, content: bytes, executable: bool = False) -> Self:
        return cls(len(content), lambda: content, executable)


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

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> Self:
        return cls({}).changed(files)

    @property
    def instructions_path(self) -> str:
        return instructions_among(self.files)

    def changed(self, changes: Mapping[str, bytes | SkillFile | None]) -> Self:
        """None takes a file out. New bytes keep a file's run bit, or get one for a `#!`."""
        files = dict(self.files)
        for path, new in changes.items():
            old = files.pop(path, None)
            if isinstance(new, bytes):
                files[path] = SkillFile.of(new, old.executable if old else new.startswith(b"#!"))
            elif new:
                files[path] = new
        return replace(self, files=dict(sorted(files.items())))

    def require_within_limits(self) -> None:
        if not any(path.lower() == "skill.md" for path in self.files):
            raise BadInput("A skill needs a SKILL.md.")
        require_one_tree(self.files)
        size = sum(file.size for file in self.files.values())
        if len(self.files) > MOST_FILES or size > MOST_BUNDLE_BYTES:
            raise TooLarge(
                f"A skill may have {MOST_FILES:,} files and {MOST_BUNDLE_BYTES // MB} MB. "
                "Take out what it does not need."
            )
        if self.files[self.instructions_path].size > _MOST_INSTRUCTION_BYTES:
            raise TooLarge("SKILL.md is larger than 1 MB. Move the detail to files in references/.")


def instructions_among(paths: Mapping[str, object]) -> str:
    return min(path for path in paths if path.lower() == "skill.md")
