"""The places that a file can be in."""

from pydantic import BaseModel, ConfigDict, Field


class _Source(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Delivered(_Source):
    delivery: str


class InConversation(_Source):
    conversation: str
    path: str


class OnDrive(_Source):
    drive: str


class AsRead(_Source):
    """The very content that a figure or a review names, even if it lay in a zip or is replaced."""

    conversation: str
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")
    name: str = Field("", max_length=2000)


Source = Delivered | InConversation | OnDrive | AsRead
