from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Status = Literal["queued", "running", "waiting", "review", "done", "failed", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("queued", "running", "waiting")


class ReviewItem(BaseModel):
    """Something that a person must look at. The reason is a whole sentence."""

    model_config = ConfigDict(frozen=True)

    file: str
    reason: str


class Hints(BaseModel):
    """See `dabhand_kit.script.Flag`."""

    model_config = ConfigDict(frozen=True)

    part: str = ""
    fields: tuple[str, ...] = ()
    check: str = ""


class Flag(ReviewItem):
    """An item, with what the review screen needs to know of it."""

    hints: Hints = Hints()


class Run(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    conversation: str
    kind: str
    request: dict[str, Any]
    status: Status
    answer: str
    outputs: dict[str, Any]
    review: list[ReviewItem]
    error: str | None
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    """Of the input tokens, those that the provider had cached."""


@dataclass
class Tokens:
    """A run's use so far. It is stored with each batch of the run's events."""

    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0

    @property
    def uncached(self) -> int:
        return self.input_tokens + self.output_tokens - self.cached_tokens


@dataclass(frozen=True)
class Ending:
    """How a run's work came out."""

    answer: str = ""
    outputs: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    cancelled: bool = False
