"""What a tool is."""

import inspect
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from dabhand.accounts.caller import Grant
from dabhand.runs.context import RunContext


class Arguments(BaseModel):
    """Each field's docstring is what a model is told about it."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)

    @property
    def failure(self) -> str | None:
        """Why a workflow cannot go on from here, though the call itself went through."""
        return None

    @property
    def stops_for_review(self) -> bool:
        return False

    def for_model(self) -> str | dict[str, Any]:
        """What a model is told, which may be less than a program gets."""
        return self.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True)
class Call:
    run: RunContext
    id: str

    def progress(self, key: str, text: str, state: Literal["working", "done", "problem"]) -> None:
        """Show a line under this call's step. A later one with the same key replaces it."""
        self.run.show(
            "progress", f"{self.id}:{key}", {"call": self.id, "text": text, "state": state}
        )


A = TypeVar("A", bound=Arguments)
R = TypeVar("R", bound=Result)


class Tool(ABC, Generic[A, R]):
    """A subclass's docstring is the description that a model reads."""

    name: ClassVar[str]
    grant: ClassVar[Grant]
    most_seconds: ClassVar[float] = 3600
    arguments: type[A]
    result: type[R]

    @property
    def description(self) -> str:
        return inspect.cleandoc(self.__doc__ or "")

    @abstractmethod
    async def run(self, call: Call, arguments: A) -> R: ...

    @abstractmethod
    def doing(self, arguments: A) -> str:
        """The step as a person sees it while it runs: "Reading the documents"."""

    @abstractmethod
    def done(self, arguments: A, result: R) -> str:
        """The same once it has ended: "Read 5 documents"."""
