"""Tools, as a model sees them."""

import json
from collections.abc import Iterable
from itertools import islice
from weakref import WeakKeyDictionary

from dabhand.agent.plain_schema import plain_schema
from dabhand.agent.sizes import tokens_in
from dabhand.models.model import ToolSpec
from dabhand.tools.tool import AnyTool

_MOST_TOOLS = 128
"""OpenAI refuses a request with more."""
_MOST_TOKENS = 67_000
_MOST_SCHEMA = 20_000
_MOST_ARGUMENTS = 60

_known: WeakKeyDictionary[AnyTool, tuple[ToolSpec, int]] = WeakKeyDictionary()


def specs_of(tools: Iterable[AnyTool]) -> tuple[list[ToolSpec], int]:
    """As many as fit in a request, and their size in tokens. Dabhand's own come first."""
    specs, total = [], 0
    for tool in islice(tools, _MOST_TOOLS):
        spec, size = _known.get(tool) or _known.setdefault(tool, _spec_of(tool))
        if total + size > _MOST_TOKENS:
            break
        specs.append(spec)
        total += size
    return specs, total


def _spec_of(tool: AnyTool) -> tuple[ToolSpec, int]:
    schema = plain_schema(tool.schema)
    if len(json.dumps(schema)) > _MOST_SCHEMA:
        names = islice(schema["properties"], _MOST_ARGUMENTS)
        schema = {"type": "object", "properties": {name: {} for name in names}}
    size = tokens_in(tool.description + json.dumps(schema))
    return ToolSpec(tool.name, tool.description, schema), size
