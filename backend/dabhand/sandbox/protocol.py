"""What a back end must provide, and what a call takes and gives."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from dabhand.errors import NeedsOperator
from dabhand.storage.blobs import Blob

MB = 2**20
KIT_FOLDER = "/dabhand"
SKILLS_FOLDER = "/skills"
DEFAULT_SECONDS = 30
MOST_SECONDS = 600

Limit = Literal["time", "memory", "disk", "processes", "output"]


@dataclass(frozen=True)
class Limits:
    memory_bytes: int = 512 * MB
    disk_bytes: int = 512 * MB
    """For the conversation's files."""
    scratch_bytes: int = 64 * MB
    """For each of /tmp and /dev/shm."""
    files: int = 10_000
    processes: int = 64


@dataclass(frozen=True)
class Bundle:
    """A skill's files, which appear read-only at `folder`."""

    name: str
    digest: str
    files: Mapping[str, Blob]
    executable: frozenset[str] = frozenset()

    @property
    def folder(self) -> str:
        return f"{SKILLS_FOLDER}/{self.name}"


@dataclass(frozen=True)
class Job:
    kind: Literal["code", "script", "program", "kit"]
    target: str
    """Python source, a Python file's path, a program's name, or a name in `dabhand_kit.jobs`."""
    arguments: Sequence[str] = ()
    seconds: float = DEFAULT_SECONDS
    output_bytes: int = 1_000_000
    """For each of stdout and stderr."""
    bundle: Bundle | None = None
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    exit_code: int
    stdout: str
    stderr: str
    limit: Limit | None = None
    written: Mapping[str, Blob] = field(default_factory=dict)
    removed: Sequence[str] = ()


Answer = Callable[[str, dict[str, Any]], Awaitable[Any]]
"""Answers a named request from running code. A `DabhandError` is passed back to that code."""


class NoSandbox(NeedsOperator):
    """No code can run until the operator acts."""


class Cell(Protocol):
    """A started, isolated `dabhand_kit.worker`, whose standard streams are the channel.

    It has no network, none of the server's environment, and no host files but the system's
    programs and libraries. It can write only to its working folder, /tmp and /dev/shm.
    """

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @property
    def alive(self) -> bool: ...

    async def shelve(self, bundle: Bundle) -> None:
        """Make the bundle readable at its folder, where nothing inside can change it."""

    def limit_met(self) -> Limit | None:
        """A limit that the back end itself has enforced since this was last asked."""

    async def close(self) -> str:
        """End every process in it and free all that it held. Give the worker's last complaint."""


class Backend(Protocol):
    name: str

    async def start(self, limits: Limits) -> Cell:
        """Raises `NoSandbox` if the back end is not installed."""

    def advice(self, complaint: str) -> str:
        """What to do about a worker that said this and ended before it was ready."""

    def caveats(self) -> list[str]:
        """Limits that this host enforces less firmly than it might, in plain words."""
