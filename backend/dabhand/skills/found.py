"""A skill that can be used, wherever it is kept."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from dabhand.errors import NotFound
from dabhand.skills.contents import Contents
from dabhand.skills.skill import WORKFLOW_FILE, Problem, Skill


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


@dataclass(frozen=True)
class Catalogue:
    skills: dict[str, Found]
    problems: list[Problem]

    def require_unbroken(self, name: str) -> None:
        """For a name that no skill has: it may be the folder of one that could not be read."""
        for problem in self.problems:
            if Path(problem.file).parent.name == name:
                raise NotFound(f"The skill '{name}' is broken. {problem}")
