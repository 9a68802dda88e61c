"""The tools that are served whatever the skills are. A docstring is what the agent reads."""

import inspect
from typing import Any, ClassVar, Self

from pydantic import Field, ValidationError

from dabhand.errors import BadInput, explain
from dabhand.serving.schemas import ServedTool, outcome_schema
from dabhand.tools.tool import Arguments


class General(Arguments):
    tool: ClassVar[str]
    gives_an_outcome: ClassVar[bool] = True

    @classmethod
    def served(cls) -> ServedTool:
        schema = cls.model_json_schema()
        del schema["description"], schema["title"]
        return ServedTool(
            name=cls.tool,
            title=cls.tool.replace("_", " ").capitalize(),
            description=inspect.cleandoc(cls.__doc__ or ""),
            input_schema=schema,
            output_schema=outcome_schema({"type": "object"}) if cls.gives_an_outcome else None,
        )

    @classmethod
    def accept(cls, given: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise BadInput(f"Wrong arguments for {cls.tool}. {explain(error.errors())}.") from None


class SearchSkills(General):
    """Find the team's skills that fit a task, with the inputs of each. There may be many more
    than are listed as tools."""

    tool = "search_skills"
    gives_an_outcome = False

    query: str = Field(min_length=1, max_length=2000)
    limit: int = Field(8, ge=1, le=30)


class RunSkill(General):
    """Use a skill that `search_skills` found."""

    tool = "run_skill"
    gives_an_outcome = False

    name: str
    inputs: dict[str, Any] = Field(default_factory=dict)
    """As the skill's `input_schema` has them."""


class GetRun(General):
    """Get the result of a call that was still running, or was waiting for a person."""

    tool = "get_run"

    run: str
