"""Types for what a model writes, which keep whatever can be kept of it."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    OnErrorOmit,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

from dabhand.text import well_formed

T = TypeVar("T")

_MOST_ENTRIES = 60
_MARKER = re.compile(r"^\s{0,9}(?:[-*•]|(?:step )?\d{1,2}[.):])\s+", re.IGNORECASE)


def _unquoted(given: object) -> object:
    """Small models write a list or an object as a string."""
    if isinstance(given, str) and given.lstrip()[:1] in ("[", "{"):
        with suppress(ValueError, RecursionError):
            return json.loads(given)
    return given


def _as_list(given: object) -> object:
    given = _unquoted(given)
    if isinstance(given, str):
        given = given.splitlines()
    return given[:_MOST_ENTRIES] if isinstance(given, list) else [given]


def _as_text(joint: str) -> Callable[[object], object]:
    def as_text(given: object) -> object:
        parts = given.values() if isinstance(given, dict) else given
        if isinstance(given, dict | list):
            given = joint.join(part for part in parts if isinstance(part, str))  # type: ignore[attr-defined]
        return well_formed(given)

    return as_text


def _as_entry(given: object) -> object:
    text = _as_text(": ")(given)
    return (_MARKER.sub("", text).strip() or None) if isinstance(text, str) else text


Text = Annotated[str, BeforeValidator(_as_text("\n"))]
Several = Annotated[list[OnErrorOmit[T]], BeforeValidator(_as_list)]
Entry = Annotated[str, BeforeValidator(_as_entry)]


class Lenient(BaseModel):
    """A key that is wrong counts as left out, and so does one that is not ours."""

    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _as_object(cls, given: object) -> object:
        given = _unquoted(given)
        return {next(iter(cls.model_fields)): given} if isinstance(given, str) else given

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, given: object, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(given)
        except ValidationError:
            raise PydanticUseDefault from None
