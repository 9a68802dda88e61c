"""A skill that can be used, wherever it is kept."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass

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
