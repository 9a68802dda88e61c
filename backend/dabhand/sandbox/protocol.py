"""What a back end must provide."""

import asyncio
import posixpath
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from dabhand.errors import NeedsOperator
from dabhand.storage.blobs import Blob

MB = 2**20
KIT_FOLDER = "/dabhand"
SKILLS_FOLDER = "/skills"
MOST_BUNDLE_BYTES = 100 * MB
KILLED = 137
"""The exit status of code that SIGKILL has ended."""
OUR_IMAGES = ("standard", "ocr", "office")
"""What `sandbox-images/python/Dockerfile` builds."""

ENVIRONMENT = {
    "HOME": "/tmp",
    "USER": "sandbox",
    "LANG": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    # Charts then look the same on every machine, and no sandbox scans for fonts.
    "MPL_IGNORE_SYSTEM_FONTS": "1",
    # Where pip may not reach an index, it should say so at once.
    "PIP_RETRIES": "0",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "NODE_OPTIONS": f"--require {KIT_FOLDER}/dabhand_kit/worker/node_proxy.cjs",
}

Limit = Literal["time", "memory", "disk", "processes", "output", "network"]


@dataclass(frozen=True)
class Limits:
    memory_bytes: int
    disk_bytes: int
    """For the conversation's files."""
    processes: int
    cpus: float
    scratch_bytes: int = 64 * MB
    """For each of /tmp and /dev/shm."""
    files: int = 10_000
    layer_bytes: int = 0
    """For a skill's packages. With none, there are no folders for them."""

    @property
    def total_bytes(self) -> int:
        """Files live in memory, and the worker needs room too. It holds code to its own share."""
        return self.memory_bytes + self.disk_bytes + 2 * self.scratch_bytes + self.layer_bytes

    @property
    def total_processes(self) -> int:
        """For the kernel. A little over, so that the worker sees it passed and stops the code."""
        return self.processes + 4


@dataclass(frozen=True)
class Shape:
    """All that is fixed when a sandbox starts. Unused sandboxes of one shape are alike."""

    limits: Limits
    image: str | None = None
    """A skill's own, in place of the one that the operator chose."""
    is_bare: bool = False
    """It imports no libraries ahead of need, which would not pay for a single call."""


@dataclass(frozen=True)
class Layer:
    """An imported skill's packages, beyond those of its image."""

    archive: Path | None = None
    """A tar that package code may have written, so only a sandbox opens it."""
    digest: str = ""
    left_out: Sequence[str] = ()
    """A sentence for each package that could not be had, and may not be needed."""
    doubt: Callable[[], None] = lambda: None
    """Call it when one of those may have been needed after all. The next use then tries again."""


@dataclass(frozen=True)
class Bundle:
    """A skill's files, which appear read-only at `folder`."""

    name: str
    digest: str
    files: Mapping[str, Blob]
    executable: frozenset[str] = frozenset()
    image: str | None = None
    """The one that has its packages."""
    within: str = ""
    """Folders above its own, which make room for the files whose paths begin with `../`."""
    layer: Layer | None = None

    @property
    def root(self) -> str:
        return f"{SKILLS_FOLDER}/{self.name}"

    @property
    def folder(self) -> str:
        return f"{self.root}/{self.within}".rstrip("/")

    def from_root(self, path: str) -> str:
        place = posixpath.normpath(posixpath.join(self.within, path))
        if place.split("/")[0] in ("", ".."):
            raise ValueError(f"{path} is outside the skill {self.name}")
        return place


class NoSandbox(NeedsOperator):
    """No code can run until the operator acts."""


class Cell(Protocol):
    """A started, isolated `dabhand_kit.worker`, whose standard streams are the channel.

    It has no network, none of the server's environment, and no host files but, under bubblewrap,
    the system's programs and libraries. Nothing that it writes reaches the host's disk.
    """

    writer: asyncio.StreamWriter
    counts_alone: bool
    """Whether `RLIMIT_NPROC` counts only this sandbox's processes, and not its user's on a host."""

    @property
    def alive(self) -> bool: ...

    async def read(self, size: int) -> bytes:
        """Exactly so many bytes. Raises `EOFError` once the worker has ended."""

    async def shelve(self, bundle: Bundle) -> None:
        """Make the bundle readable at its folder. One that was there before may go."""

    async def limit_met(self, exit_code: int) -> Limit | None:
        """A limit that the back end itself enforced on the call that has just ended so."""

    async def close(self) -> str:
        """End every process in it and free all that it held. Give the worker's last complaint."""


class Backend(Protocol):
    name: str
    image: str | None
    """The one in use, once a sandbox has started."""

    async def start(self, shape: Shape) -> Cell:
        """Raises `NoSandbox` if the back end or the image cannot be had."""

    def advice(self, complaint: str) -> str:
        """What to do about a worker that said this and ended before it was ready."""

    def caveats(self) -> list[str]:
        """Limits that this host enforces less firmly than it might, in plain words."""
