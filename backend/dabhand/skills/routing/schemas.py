"""What routing says of a request, and of a skill."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

How = Literal["picked", "searched", "chosen", "form"]
"""Picked with `/`, found by the agent's search, chosen from its list, or offered as a form."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Match(_Frozen):
    name: str
    title: str
    rank: int
    """1 for the best."""
    score: float
    """From 0 to 1, against the others for the same request."""
    why: str


class Verdict(_Frozen):
    request: str
    starts: bool
    rank: int | None
    """None if the request has nothing to do with the skill."""
    rival: str | None
    """The name of the skill that it would start instead."""
    why: str


class Overlap(_Frozen):
    name: str
    """The other skill's."""
    title: str
    triggers: list[str]
    """Those of ours that fit it too."""
    warning: str


class SkillUse(_Frozen):
    name: str
    how: How


class Routing(_Frozen):
    """How one request in a chat was routed."""

    model_config = ConfigDict(from_attributes=True)

    run: str
    conversation: str
    request: str
    is_whole: bool
    """Whether the agent saw every skill. `offered` is then only the best of them."""
    offered: list[Match]
    used: list[SkillUse]
    created_at: datetime
