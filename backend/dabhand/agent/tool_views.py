"""Tools and their results, as a model sees them."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from dabhand.agent.plain_schema import plain_schema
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
_MOST_TOOLS = 128
"""OpenAI refuses a request with more."""
_MOST_SPECS = 200_000
_MOST_SCHEMA = 20_000


def specs_of(tools: Iterable[AnyTool]) -> list[ToolSpec]:
    """As many as fit in a request. Dabhand's own come first."""
    specs, room = [], _MOST_SPECS
    for tool in islice(tools, _MOST_TOOLS):
        schema = plain_schema(tool.schema)
        if len(json.dumps(schema)) > _MOST_SCHEMA:
            names = islice(schema["properties"], _MOST_VALUES)
            schema = {"type": "object", "properties": {name: {} for name in names}}
        if (room := room - len(tool.description) - len(json.dumps(schema))) < 0:
            break
        specs.append(ToolSpec(tool.name, tool.description, schema))
    return specs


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
