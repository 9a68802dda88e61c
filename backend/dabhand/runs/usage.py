"""What a call uses of the machine. Whatever works for it, however deep, counts itself here."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pydantic import BaseModel


class Usage(BaseModel):
    cpu_seconds: float | None = None
    """Of its sandboxed code. None if it ran none."""
    peak_memory_bytes: int | None = None
    """Of its largest sandboxed process."""
    sent_bytes: int = 0
    received_bytes: int = 0


_metered: ContextVar[Usage | None] = ContextVar("metered", default=None)


@contextmanager
def metering(usage: Usage) -> Iterator[None]:
    """Count into `usage`, in this task and in any that it starts."""
    token = _metered.set(usage)
    try:
        yield
    finally:
        _metered.reset(token)


def count(*, sent: int = 0, received: int = 0) -> None:
    """Bytes that went over the network."""
    if usage := _metered.get():
        usage.sent_bytes += sent
        usage.received_bytes += received


def count_job(cpu_seconds: float, peak_memory_bytes: int) -> None:
    if usage := _metered.get():
        usage.cpu_seconds = round((usage.cpu_seconds or 0) + cpu_seconds, 4)
        usage.peak_memory_bytes = max(usage.peak_memory_bytes or 0, peak_memory_bytes)
