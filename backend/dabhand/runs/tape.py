"""What a call learns from beyond its conversation. A replay of the call is told the same."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import TypeAdapter

from dabhand.errors import Forbidden

T = TypeVar("T")

OUTSIDE = "outside"
"""On the tape of a call that cannot be staged again, such as one that used the network."""
LENT = "lent"
"""Under it: the hash and size of each drive file that a call's code was given."""


@dataclass(frozen=True)
class Tape:
    notes: dict[str, Any] = field(default_factory=dict)
    is_playing: bool = False


_current: ContextVar[Tape | None] = ContextVar("tape", default=None)


@contextmanager
def running(tape: Tape) -> Iterator[None]:
    """In this task, and in any that it starts."""
    token = _current.set(tape)
    try:
        yield
    finally:
        _current.reset(token)


async def taped(key: str, kind: TypeAdapter[T], find_out: Callable[[], Awaitable[T]]) -> T:
    tape = _current.get()
    if tape and tape.is_playing and key in tape.notes:
        return kind.validate_python(tape.notes[key])
    found = await find_out()
    note(key, kind.dump_python(found, mode="json"))
    return found


def note(key: str, value: Any) -> None:
    if (tape := _current.get()) and not tape.is_playing:
        tape.notes[key] = value


def is_playing() -> bool:
    return bool((tape := _current.get()) and tape.is_playing)


def reach_outside() -> None:
    """Say it before code reaches a host or gets a secret. A replay then never runs that call."""
    if is_playing():
        raise Forbidden("This step needs the network or a secret, and a replay gives it neither.")
    note(OUTSIDE, True)
