"""From a tool's JSON Schema to a `Type`. Whatever is not understood is left unknown.

A schema may come from a stranger's server, so no part of it is trusted to be well-formed.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from dabhand.workflows.language.fitting import BOUNDS
from dabhand.workflows.language.shapes import KINDS, UNKNOWN, Shape, Type, just, of_constant

T = TypeVar("T")

_DEEPEST = 24
_MOST_SHAPES = 50


def type_of(schema: Mapping[str, Any], *, is_result: bool) -> Type:
    return _Reader(schema, is_result).type(schema, 0)


class _Reader:
    def __init__(self, root: Mapping[str, Any], is_result: bool) -> None:
        self._root = root
        self._is_result = is_result
        self._referred: dict[str, Type] = {}

    def type(self, schema: object, depth: int) -> Type:
        if not isinstance(schema, Mapping) or depth > _DEEPEST:
            return UNKNOWN
        if pointer := _part(schema, "$ref", str):
            return self._follow(pointer, depth)
        every = _part(schema, "allOf", list)
        options = _part(schema, "anyOf", list) or _part(schema, "oneOf", list)
        if "type" not in schema and (options or len(every) == 1):
            types = [self.type(option, depth + 1) for option in options or every]
            shapes = [shape for type in types for way in type for shape in way]
            return just(*shapes) if all(types) and len(shapes) <= _MOST_SHAPES else UNKNOWN
        choices = [schema["const"]] if "const" in schema else _part(schema, "enum", list)
        kinds = _kinds(schema, choices)
        shapes = [self._shape(kind, schema, choices, depth) for kind in kinds]
        return just(*shapes) if shapes and all(kind in KINDS for kind in kinds) else UNKNOWN

    def _follow(self, pointer: str, depth: int) -> Type:
        if pointer not in self._referred:
            self._referred[pointer] = UNKNOWN  # For a part that holds itself.
            target: object = self._root if pointer.startswith("#/") else None
            for key in pointer.split("/")[1:]:
                target = target.get(key) if isinstance(target, Mapping) else None
            self._referred[pointer] = self.type(target, depth + 1)
        return self._referred[pointer]

    def _shape(self, kind: str, schema: Mapping[str, Any], choices: list[Any], depth: int) -> Shape:
        bounds = {key: schema[key] for key in BOUNDS if type(schema.get(key)) in (int, float)}
        if kind == "list":
            items = None if "prefixItems" in schema else schema.get("items")
            return Shape(kind, bounds=bounds, items=self.type(items, depth + 1))
        if kind != "object":
            return Shape(kind, tuple(choices), bounds)
        fields = {k: self.type(v, depth + 1) for k, v in _part(schema, "properties", dict).items()}
        required = tuple(key for key in _part(schema, "required", list) if isinstance(key, str))
        # A name that a result or a tool does not list is a slip, though JSON Schema allows it.
        is_listed = bool(fields) and (self._is_result or schema is self._root)
        others = schema.get("additionalProperties", not is_listed)
        if not schema.keys().isdisjoint(("patternProperties", "allOf", "anyOf", "oneOf")):
            others = True
        other_fields = None if others is False else self.type(others, depth + 1)
        return Shape(kind, fields=fields, required=required, other_fields=other_fields)


def _kinds(schema: Mapping[str, Any], choices: list[Any]) -> list[str]:
    given = schema.get("type", "object" if "properties" in schema else [])
    kinds = [str(kind) for kind in (given if isinstance(given, list) else [given])]
    if not kinds and not any(isinstance(choice, list | dict) for choice in choices):
        kinds = [of_constant(choice)[0][0].kind for choice in choices]
    if kinds and schema.get("nullable") is True:
        kinds.append("null")
    return ["list" if kind == "array" else kind for kind in dict.fromkeys(kinds)]


def _part(schema: Mapping[str, Any], key: str, kind: type[T]) -> T:
    part = schema.get(key)
    return part if isinstance(part, kind) else kind()
