"""What a tool is."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from dabhand.accounts.caller import Grant
from dabhand.errors import BadInput, explain
from dabhand.tools.call import Call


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


class Origin(BaseModel):
    """Where a tool comes from."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["built_in", "skill", "mcp", "python", "http"]
    name: str | None = None
    """The skill's or the MCP server's, or that under which it was added."""
    runtime_type: str | None = None


A = TypeVar("A", bound=Arguments)
R = TypeVar("R", bound=Result)


class Tool(ABC, Generic[A, R]):
    """A subclass's docstring is the description that a model reads."""

    name: str
    grant: ClassVar[Grant]
    most_seconds: ClassVar[float] = 3600
    arguments: type[A]
    result: type[R]
    origin = Origin(kind="built_in")
    permissions: Sequence[str] = ()
    """What a call may touch, such as "filesystem:read" or "network:https"."""
    one_or_many: Sequence[str] = ()
    """List arguments that also take one entry alone, though `schema` does not offer that."""
    is_independent = False
    """It changes nothing, and reads nothing that another step can change, so it needs no turn."""
    keeps_references = False
    """It takes and gives {{f17}} as a figure. To any other tool, a workflow gives the value."""
    is_hidden = False
    """It is in no list of tools, since SkillScript has words of its own for it."""
    is_repeatable = False
    """It touches only the conversation and sandboxes, so a replay runs it again."""
    needs_granting = False
    """It can send data out, so an imported skill's workflow needs a grant or a person's leave."""
    off: str | None = None
    """What the operator must do before it can be used. Till then only the compiler knows it."""

    @property
    def names(self) -> list[str]:
        """Its own, and that of any tool that it stands for."""
        return [self.name]

    @cached_property
    def description(self) -> str:
        return inspect.cleandoc(self.__doc__ or "")

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of its arguments."""
        return self.arguments.model_json_schema()

    @cached_property
    def result_schema(self) -> dict[str, Any]:
        """The JSON Schema of what a program or a workflow gets."""
        return self.result.model_json_schema(mode="serialization")

    def accept(self, given: dict[str, Any]) -> A:
        try:
            return self.arguments.model_validate(given)
        except ValidationError as error:
            raise BadInput(f"Wrong arguments for {self.name}. {explain(error.errors())}.") from None

    async def consequences(self, call: Call, arguments: A) -> Sequence[str]:
        """What a person must approve before this call, in plain sentences. Usually nothing."""
        return ()

    @abstractmethod
    async def run(self, call: Call, arguments: A) -> R: ...

    @abstractmethod
    def doing(self, arguments: A) -> str:
        """The step as a person sees it while it runs: "Reading the documents"."""

    @abstractmethod
    def done(self, arguments: A, result: R) -> str:
        """The same once it has ended: "Read 5 documents"."""


AnyTool = Tool[Any, Any]
