"""Tools and their results, as a model sees them."""

import json
from collections.abc import Mapping
from typing import Any

from dabhand.figures.figure import Figure
from dabhand.models.model import ToolSpec
from dabhand.tools.gate import AnyTool
from dabhand.tools.tool import Result
from dabhand.wording import shortened
from dabhand_kit.references import REFERENCE

_MOST_ITEMS = 20
_MOST_VALUES = 60
_MOST_TEXT = 12_000
_MOST_RESULT = 40_000
_NOISE = (
    "title",
    "additionalProperties",
    "maxLength",
    "minLength",
    "maxItems",
    "minItems",
    "$defs",
)


def spec_of(tool: AnyTool) -> ToolSpec:
    schema = tool.schema
    return ToolSpec(tool.name, tool.description, _plain(schema, schema.get("$defs", {})))


def result_text(result: Result, figures: Mapping[str, Figure]) -> str:
    """With the values of any of `figures` that it refers to, so that the model can judge them."""
    told = result.for_model()
    if isinstance(told, str):
        return told
    brief = _brief(told)
    ids = [found["id"] for found in REFERENCE.finditer(json.dumps(brief)) if found["id"] in figures]
    if ids:
        brief["values"] = {id: shortened(figures[id].value, 30) for id in ids[:_MOST_VALUES]}
    return _cut(json.dumps(brief, ensure_ascii=False), _MOST_RESULT)


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without references or null branches, which small models and some servers stumble on."""
    if reference := schema.get("$ref"):
        return _plain(definitions[reference.rpartition("/")[2]], definitions)
    plain = {k: v for k, v in schema.items() if k not in _NOISE and v is not None}
    if "properties" in plain:
        plain["properties"] = {k: _plain(v, definitions) for k, v in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions)
    if branches := plain.pop("anyOf", None) or plain.pop("oneOf", None):
        kept = [_plain(branch, definitions) for branch in branches if branch != {"type": "null"}]
        plain |= kept[0] if len(kept) == 1 else {"anyOf": kept}
    return plain


def _brief(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _brief(part) for key, part in value.items()}
    if isinstance(value, list):
        more = [f"… and {len(value) - _MOST_ITEMS:,} more"] if len(value) > _MOST_ITEMS else []
        return [*map(_brief, value[:_MOST_ITEMS]), *more]
    return _cut(value, _MOST_TEXT) if isinstance(value, str) else value


def _cut(text: str, most: int) -> str:
    """Both ends are kept, since an error comes last."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[{len(text) - most:,} characters left out]\n{text[-most // 2 :]}"
