"""The three places that a file can be in."""

from pydantic import BaseModel, ConfigDict


class _Source(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Delivered(_Source):
    delivery: str


class InConversation(_Source):
    conversation: str
    path: str


class OnDrive(_Source):
    drive: str


Source = Delivered | InConversation | OnDrive
