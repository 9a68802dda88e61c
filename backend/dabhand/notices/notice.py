"""What is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dabhand.errors import DabhandError


@dataclass(frozen=True)
class Notice:
    subject: str
    text: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    """By the name that the reader sees."""


class NotSent(DabhandError):
    """Its message never holds the webhook's address or the password."""
