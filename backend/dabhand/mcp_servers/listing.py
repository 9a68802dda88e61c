"""What a server says of its tools, bounded and made safe to rely on."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict

from dabhand.secrets.mask import Mask
from dabhand.wording import shortened

_MOST_DESCRIPTION = 4000
_MOST_SCHEMA = 100_000
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")


class Listed(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    description: str
    arguments: dict[str, Any]
    """A JSON Schema of an object. Only its `properties` and `required` are sure to be sound."""


def listed(entries: list[Any], mask: Mask) -> list[Listed]:
    """Without any entry that names no tool."""
    return [tool for given in entries if (tool := _tool(given, mask))]


def _tool(given: Any, mask: Mask) -> Listed | None:
    name = given.get("name") if isinstance(given, dict) else None
    if not isinstance(name, str) or not 0 < len(name) <= 256:
        return None
    told = given.get("description") or given.get("title")
    description = mask.text(told).strip() if isinstance(told, str) else ""
    return Listed(
        name=name,
        description=shortened(description or name, _MOST_DESCRIPTION),
        arguments=_of_an_object(mask.data(given.get("inputSchema"))),
    )


def outline(schema: dict[str, Any]) -> dict[str, Any]:
    """The names and types of the arguments. The rest is for the MCP server to check.

    A stranger's patterns and references could keep this process busy for hours.
    """
    properties: dict[str, Any] = {}
    for name, part in schema["properties"].items():
        kind = part.get("type") if isinstance(part, dict) and not part.get("nullable") else None
        kinds = kind if isinstance(kind, list) else [kind]
        properties[name] = {"type": kind} if kinds and all(k in _TYPES for k in kinds) else {}
    is_closed = schema.get("additionalProperties") is False and "patternProperties" not in schema
    return {
        "properties": properties,
        "required": schema.get("required", []),
        "additionalProperties": not is_closed,
    }


def finite(value: Any) -> Any:
    """The same JSON-like value, with null for the numbers that JSON lacks."""
    return json.loads(json.dumps(value), parse_constant=lambda _: None)


def _of_an_object(given: Any) -> dict[str, Any]:
    is_usable = isinstance(given, dict) and len(json.dumps(given)) <= _MOST_SCHEMA
    schema: dict[str, Any] = finite(given) if is_usable else {}
    properties, required = schema.get("properties"), schema.pop("required", None)
    schema |= {"type": "object", "properties": properties if isinstance(properties, dict) else {}}
    if isinstance(required, list):
        schema["required"] = list(dict.fromkeys(n for n in required if isinstance(n, str)))
    return schema
