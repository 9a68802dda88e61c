"""A skill that can be used, wherever it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Literal, get_args

from dabhand.errors import NotFound
from dabhand.skills.contents import Contents
from dabhand.skills.skill import WORKFLOW_FILE, Problem, Skill

Shelf = Literal["folder", "library", "attached", "bundled", "learned"]
SHELVES: tuple[Shelf, ...] = get_args(Shelf)
"""Where skills are kept. Of two skills with one name, that on the earlier shelf is used."""
SkillSource = Literal["folder", "written", "imported", "attached", "bundled", "learned"]


@dataclass(frozen=True)
class Found(ABC):
    skill: Skill
    _: KW_ONLY
    original_name: str | None = None
    """That of one that was renamed on import."""
    origin: str | None = None
    """The file or address that it was imported from."""

    @property
    def has_workflow(self) -> bool:
        return self.has(WORKFLOW_FILE)

    @abstractmethod
    def has(self, path: str) -> bool: ...

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    @abstractmethod
    def place_of(self, path: str) -> str:
        """Where a person would look for that file."""

    @abstractmethod
    def contents(self) -> Contents: ...


@dataclass(frozen=True, eq=False)
class Catalogue:
    skills: dict[str, Found]
    problems: list[Problem]
    pinned: frozenset[str] = frozenset()
    shelves: Mapping[str, Shelf] = field(default_factory=dict)
    """Where each skill is from."""
    base: "Catalogue | None" = None
    """In a test chat: everyone's catalogue, from which this differs by one name."""

    def require_unbroken(self, name: str) -> None:
        """For a name that no skill has: it may be the folder of one that could not be read."""
        for problem in self.problems:
            if Path(problem.file).parent.name == name:
                raise NotFound(f"The skill '{name}' is broken. {problem}")
