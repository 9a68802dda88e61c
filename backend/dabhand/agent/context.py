"""What the middleware knows of the turn in hand. The graph is compiled once, for every turn."""

import asyncio
from collections.abc import Set
from dataclasses import dataclass, field

from langchain_core.messages import ToolMessage

from dabhand.agent.reach import Reach
from dabhand.agent.summaries import Summary
from dabhand.models.model import Model
from dabhand.runs.context import RunContext


@dataclass
class TurnContext:
    run: RunContext
    model: Model
    prompt: str
    fixed_tokens: int
    """What that and the listed tools take of the model's context."""
    earlier: int
    """How many of the messages are history, the user's latest included."""
    picked: dict[str, str] | None
    """The arguments for `activate_skill`, if the message names a skill with `/`."""
    reach: Reach
    instructors: Set[str]
    """The tools whose results are a skill's instructions."""
    summaries: list[Summary]
    results: list[ToolMessage] = field(default_factory=list)
    """As each comes. The graph shows none of a reply's until all have."""
    saying: list[str] = field(default_factory=list)
    """The pieces of a reply that is still arriving."""
    has_mended: bool = False
    """The model has had its one chance to mend an answer's untraced numbers."""
    one_call: asyncio.Lock = field(default_factory=asyncio.Lock)
