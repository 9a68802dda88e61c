"""What the gate finds in place of each tool during a replay."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self

from pydantic import PrivateAttr, RootModel

from dabhand.errors import BadInput
from dabhand.tools.call import Call
from dabhand.tools.records import Record
from dabhand.tools.schema_tool import Given
from dabhand.tools.tool import AnyTool, Result, Tool
from dabhand_kit.script import NEEDS_REVIEW

Play = Callable[[Call, str, dict[str, Any]], Awaitable[Result]]
"""Gives the result of a call of the tool with that name."""

_LIKENESSES = (
    "schema",
    "result_schema",
    "origin",
    "is_independent",
    "keeps_references",
)


class Recorded(Result, RootModel[Any]):
    """A result from the record. Its tool may have changed since, or gone."""

    _record: Record = PrivateAttr()

    @classmethod
    def of(cls, record: Record) -> Self:
        result = cls(record.result)
        result._record = record
        return result

    @property
    def failure(self) -> str | None:
        return self._record.failure

    @property
    def title(self) -> str | None:
        return self._record.title

    @property
    def stops_for_review(self) -> bool:
        match self.root:
            case {"exit_code": code, "review": [_, *_]}:
                return bool(code == NEEDS_REVIEW)
        return False


class StandIn(Tool[Given, Result]):
    """It looks like its tool to a workflow, asks no one's leave, and is never off."""

    arguments = Given
    result = Recorded

    def __init__(self, name: str, tool: AnyTool | None, play: Play) -> None:
        self.name = name
        self.schema, self.result_schema = {"type": "object", "additionalProperties": True}, {}
        vars(self).update({likeness: getattr(tool, likeness) for likeness in _LIKENESSES if tool})
        self._tool = tool
        self._play = play

    @property
    def names(self) -> list[str]:
        return []

    async def run(self, call: Call, arguments: Given) -> Result:
        return await self._play(call, self.name, arguments.model_dump())

    def doing(self, arguments: Given) -> str:
        with suppress(BadInput):
            if self._tool:
                return self._tool.doing(self._tool.accept(arguments.model_dump()))
        return f"Using {self.name.replace('_', ' ')}"

    def done(self, arguments: Given, result: Result) -> str:
        if isinstance(result, Recorded):
            return f"{result.title or self.doing(arguments)} (from the record)"
        with suppress(BadInput):
            if self._tool:
                return self._tool.done(self._tool.accept(arguments.model_dump()), result)
        return self.doing(arguments)
