"""The types of inputs and outputs. An input may come as text, from a form or a command line."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, FiniteFloat, TypeAdapter, ValidationError

from dabhand.errors import BadInput, suggest
from dabhand.wording import shortened
from dabhand.workflows.language.syntax import Input


def _month(text: str) -> str:
    found = re.fullmatch(r"((?:19|20)[0-9]{2})-(0?[1-9]|1[0-2])", text.strip())
    if not found:
        raise ValueError
    return f"{found[1]}-{int(found[2]):02}"


TYPES: dict[str, tuple[TypeAdapter[Any], str]] = {
    "string": (TypeAdapter(str), "text"),
    "integer": (TypeAdapter(int), "a whole number"),
    "number": (TypeAdapter(int | FiniteFloat), "a number"),
    "boolean": (TypeAdapter(bool), "true or false"),
    "file": (TypeAdapter(str), "a file's name"),
    "folder": (TypeAdapter(str), "a folder's name"),
    "month": (TypeAdapter(Annotated[str, AfterValidator(_month)]), "a month, written like 2026-11"),
    "list": (TypeAdapter(list[Any]), 'a list, written like ["a", "b"]'),
    "object": (TypeAdapter(dict[str, Any]), 'an object, written like {"a": 1}'),
}


def convert(name: str, type: str, value: object, strict: bool = False) -> Any:
    adapter, wanted = TYPES[type]
    try:
        if isinstance(value, str) and type in ("list", "object") and not strict:
            if type == "list" and not value.startswith("["):
                return [line.strip() for line in value.splitlines() if line.strip()]
            return adapter.validate_json(value)
        # Left to itself, pydantic takes true for 1.
        is_truth = isinstance(value, bool)
        return adapter.validate_python(value, strict=strict or is_truth)
    except ValidationError:
        given = shortened(json.dumps(value, ensure_ascii=False), 60)
        raise BadInput(f"`{name}` must be {wanted}, and {given} is not.") from None


def accept(
    declared: Sequence[Input],
    given: Mapping[str, object],
    blanks: Sequence[object] = (None, "", []),
) -> dict[str, Any]:
    """Every declared input, converted. One that is left empty takes its default."""
    names = [input.name for input in declared]
    for name in given.keys() - set(names):
        raise BadInput(f"There is no input '{name}'. {suggest(name, names)}")
    accepted = {}
    for input in declared:
        value = given.get(input.name)
        is_needed_list = value == [] and input.type == "list" and not input.optional
        if value not in blanks or is_needed_list:
            accepted[input.name] = convert(input.name, input.type, value)
        elif input.optional:
            accepted[input.name] = input.default
        else:
            raise BadInput(f"The input `{input.name}` is needed: {TYPES[input.type][1]}.")
    return accepted
