"""Tools, as a model sees them."""

import json
from collections.abc import Iterable, Set
from itertools import islice
from weakref import WeakKeyDictionary

from dabhand.agent.offers import Offer
from dabhand.agent.plain_schema import plain_schema
from dabhand.agent.sizes import tokens_in
from dabhand.models.model import ToolSpec
from dabhand.skills.routing.tool import SearchSkills
from dabhand.tools.tool import AnyTool

_MOST_TOOLS = 128
"""OpenAI refuses a request with more."""
_MOST_TOKENS = 67_000
_MOST_SCHEMA = 20_000
_MOST_ARGUMENTS = 60

_known: WeakKeyDictionary[AnyTool, tuple[ToolSpec, int]] = WeakKeyDictionary()


def sorted_out(
    tools: Iterable[AnyTool], offer: Offer, withheld: Set[str]
) -> tuple[list[AnyTool], dict[str, AnyTool]]:
    """Those that the model is told of, and by skill, those that it must first find."""
    listed, unlisted = [], {}
    for tool in tools:
        if tool.origin.kind != "skill" or not (skill := tool.origin.name):
            if tool.name != SearchSkills.name or not offer.roster.is_whole:
                listed.append(tool)
        elif skill in offer.names:
            listed.append(tool)
        elif skill not in withheld:
            unlisted[skill] = tool
    return listed, unlisted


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
