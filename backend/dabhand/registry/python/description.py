"""What a module says of its tools. Its own code wrote this, so none of it is taken on trust."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from dabhand.registry.faults import ToolFault, checked_name
from dabhand.registry.python.permissions import Permissions
from dabhand.skills.arguments import ArgumentName
from dabhand.wording import shortened

_Text = Annotated[str, AfterValidator(lambda text: shortened(text, 4000))]


class _Schema(BaseModel):
    """It has no `$ref` and no pattern, so checking a value against it is quick and ends."""

    model_config = ConfigDict(extra="forbid")

    type: Literal["string", "integer", "number", "boolean", "null", "array", "object"] = "null"
    format: Literal["path", "date", "date-time"] = "path"
    description: _Text = ""
    default: Any = None
    enum: list[Any] = []
    items: "_Schema | bool" = True
    properties: dict[str, "_Schema"] = {}
    required: list[str] = []
    others: "_Schema | bool" = Field(True, alias="additionalProperties")
    any_of: list["_Schema"] = Field([], alias="anyOf", max_length=20)


class _Arguments(_Schema):
    properties: dict[ArgumentName, _Schema] = Field()


def _as(kind: type[_Schema]) -> AfterValidator:
    def check(schema: dict[str, Any]) -> dict[str, Any]:
        return kind.model_validate(schema).model_dump(by_alias=True, exclude_unset=True)

    return AfterValidator(check)


def _known(words: list[str]) -> list[str]:
    Permissions.of(words)
    return list(dict.fromkeys(words))


class Function(BaseModel):
    name: Annotated[str, AfterValidator(checked_name)]
    line: int
    description: _Text
    permissions: Annotated[list[str], Field(max_length=100), AfterValidator(_known)]
    timeout: float | None = Field(gt=0)
    arguments: Annotated[dict[str, Any], _as(_Arguments)]
    result: Annotated[dict[str, Any], _as(_Schema)]


class Description(BaseModel):
    functions: list[Function] = []
    faults: list[ToolFault] = []
