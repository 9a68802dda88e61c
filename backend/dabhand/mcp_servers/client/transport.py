"""What the two ways of reaching a server share."""

from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager
from typing import Any

MOST_MESSAGE_BYTES = 16_000_000
TOO_LARGE = f"It sent more than {MOST_MESSAGE_BYTES // 10**6} MB at once. Ask it for less."
BREATH_SECONDS = 0.001
"""The pause after each piece that is read, so that a server that floods cannot hog the loop."""


class Transport(ABC):
    seconds_to_connect: float
    trouble: str | None = None
    """What went wrong underneath, of which the `mcp` package would say little."""

    @abstractmethod
    def streams(self) -> AbstractAsyncContextManager[Any]:
        """The pair of message streams that `mcp.Client` takes."""

    def last_words(self) -> str:
        return ""
