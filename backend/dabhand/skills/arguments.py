"""The typed arguments that make a skill a tool."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FiniteFloat,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_validator,
)

ArgumentName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]

_TYPES: dict[str, tuple[Any, str]] = {
    "string": (str, "string"),
    "integer": (int, "integer"),
    "number": (int | FiniteFloat, "number"),
    "boolean": (bool, "boolean"),
    "file": (str, "string"),
    "list": (list[Any], "array"),
    "object": (dict[str, Any], "object"),
}
"""By our name: Python's type, and JSON Schema's."""
_Type = Annotated[
    Literal["string", "integer", "number", "boolean", "file", "list", "object"],
    BeforeValidator(lambda name: "list" if name == "array" else name),
]


class Argument(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    type: _Type = "string"
    items: _Type = "string"
    description: str = ""
    required: bool = True
    default: Any = None
    enum: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_its_type_alone(cls, given: object) -> object:
        return {"type": given or "string"} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        choices = [self.convert(choice) for choice in self.enum]
        if self.default is not None and self.convert(self.default) not in choices and choices:
            raise ValueError("the default is not in `enum`")
        return self

    def convert(self, value: object) -> Any:
        """Front matter holds only text, and JSON may write a whole number as 3.0."""
        try:
            return _adapter(self.type, self.items).validate_python(value)
        except ValidationError:
            raise ValueError(f"{value!r} is not of the type {self.type}") from None

    def as_schema(self) -> dict[str, Any]:
        hint = " The path of one of the conversation's files." * (self.type == "file")
        parts = {
            "type": _TYPES[self.type][1],
            "items": {"type": _TYPES[self.items][1]} if self.type == "list" else None,
            "description": (self.description + hint).strip() or None,
            "enum": [self.convert(choice) for choice in self.enum] or None,
            "default": None if self.default is None else self.convert(self.default),
        }
        return {key: part for key, part in parts.items() if part is not None}


@cache
def _adapter(type: str, items: str) -> TypeAdapter[Any]:
    """Slow to make, and wanted each time that tools are listed."""
    each = _TYPES[items][0]
    return TypeAdapter(list[each] if type == "list" else _TYPES[type][0])  # type: ignore[valid-type]


def schema_of(arguments: Mapping[str, Argument]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {name: argument.as_schema() for name, argument in arguments.items()},
        "required": [n for n, one in arguments.items() if one.required and one.default is None],
        "additionalProperties": False,
    }


def completed(arguments: Mapping[str, Argument], given: Mapping[str, Any]) -> dict[str, Any]:
    """With defaults. One that is optional and has none is left out."""
    values = {name: given.get(name, argument.default) for name, argument in arguments.items()}
    return {n: arguments[n].convert(value) for n, value in values.items() if value is not None}


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
