"""A tool's JSON Schema in the small dialect that every provider and small model takes.

A stranger may have written it, and a provider refuses a whole request for one faulty schema.
"""

import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any]

_MOST_DEPTH = 10
_MOST_ITEMS = 100
_MOST_CHARACTERS = 40_000
"""References can repeat a part without end, so each use counts."""
_LEAST_CHARACTERS = 50
_TYPES = ("string", "number", "integer", "boolean", "array", "object")
_NAME = re.compile(r"[A-Za-z0-9_.-]{1,64}")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


_KEPT: dict[str, Callable[[Any], bool]] = {
    "description": lambda value: isinstance(value, str),
    "format": lambda value: isinstance(value, str),
    "enum": lambda value: isinstance(value, list) and bool(value),
    "const": lambda value: value is not None,
    "default": lambda value: value is not None,
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), _is_number),
}


def plain_schema(schema: Schema) -> Schema:
    """Always that of an object, with no references, null branches or branches at the top."""
    plain = _Flattening(schema).of(schema, ())
    properties = plain.get("properties", {})
    for branch in plain.pop("anyOf", []):
        properties = branch.get("properties", {}) | properties
    kept: Schema = {key: plain[key] for key in ("description", "required") if key in plain}
    return {**kept, "type": "object", "properties": properties}


class _Flattening:
    def __init__(self, root: Schema) -> None:
        self._root = root
        self._room = _MOST_CHARACTERS

    def of(self, schema: Any, above: tuple[int, ...]) -> Schema:
        """What is missing, unsound or too large becomes a schema that takes anything."""
        self._room -= _LEAST_CHARACTERS
        if not isinstance(schema, dict):
            return {}
        if id(schema) in above or len(above) > _MOST_DEPTH or self._room < 0:
            return {"type": "object"} if "properties" in schema else {}
        above = (*above, id(schema))
        plain: Schema = {}
        for part in self._bases(schema, above):
            plain = _merged(plain, part)
        plain = _merged(plain, self._own(schema, above))
        kind = plain.get("type")
        if kind == "array" or (isinstance(kind, list) and "array" in kind):
            plain.setdefault("items", {})
        return plain

    def _bases(self, schema: Schema, above: tuple[int, ...]) -> list[Schema]:
        parts = [self._follow(schema["$ref"])] if "$ref" in schema else []
        bases = [self.of(part, above) for part in [*parts, *_items(schema.get("allOf"))]]
        branches = [
            self.of(branch, above)
            for branch in _items(schema.get("anyOf") or schema.get("oneOf"))
            if not (branch is False or (isinstance(branch, dict) and branch.get("type") == "null"))
        ]
        return [*bases, {"anyOf": branches}] if len(branches) > 1 else [*bases, *branches]

    def _own(self, schema: Schema, above: tuple[int, ...]) -> Schema:
        plain = {key: schema[key] for key, fits in _KEPT.items() if fits(schema.get(key))}
        self._room -= len(json.dumps(plain))
        given = _items(schema.get("type")) or [schema.get("type")]
        if kinds := [kind for kind in _TYPES if kind in given]:
            plain["type"] = kinds if len(kinds) > 1 else kinds[0]
        if "items" in schema:
            plain["items"] = self.of(schema["items"], above)
        if values := self.of(schema.get("additionalProperties"), above):
            plain["additionalProperties"] = values
        if isinstance(named := schema.get("properties"), dict):
            parts = {k: self.of(part, above) for k, part in named.items() if part is not False}
            plain["properties"] = {k: part for k, part in parts.items() if _NAME.fullmatch(k)}
            # Anthropic refuses such names as `$filter` here, though a call may still hold them.
            if others := {k: part for k, part in parts.items() if not _NAME.fullmatch(k)}:
                told = f"{plain.get('description', '')} It also takes: {json.dumps(others)}"
                plain["description"] = told.strip()
        if required := [name for name in _items(schema.get("required")) if isinstance(name, str)]:
            plain["required"] = required
        return plain

    def _follow(self, reference: Any) -> Any:
        if not isinstance(reference, str) or reference.partition("/")[0] != "#":
            return None
        found: Any = self._root
        for step in unquote(reference).split("/")[1:]:
            if isinstance(found, list):
                found = {str(index): part for index, part in enumerate(_items(found))}
            key = step.replace("~1", "/").replace("~0", "~")
            found = found.get(key) if isinstance(found, dict) else None
        return found


def _merged(base: Schema, more: Schema) -> Schema:
    both = base | more
    if "properties" in both:
        both["properties"] = base.get("properties", {}) | more.get("properties", {})
    required = dict.fromkeys([*base.get("required", []), *more.get("required", [])])
    if required:
        both["required"] = list(required)
    return both


def _items(value: Any) -> list[Any]:
    return value[:_MOST_ITEMS] if isinstance(value, list) else []
