"""One sandbox, of any back end: running a job in it, by a deadline that the server keeps."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from dabhand.errors import DabhandError, NotFound
from dabhand.runs.usage import count_job
from dabhand.sandbox.channel import Asked, Broken, Channel, Done, File, Request, TunnelStep
from dabhand.sandbox.hosts import kept_inside
from dabhand.sandbox.jobs import Job, Outcome
from dabhand.sandbox.mirror import Mirror
from dabhand.sandbox.protocol import KILLED, MB, Backend, Cell, NoSandbox, Shape
from dabhand.sandbox.tunnels import Tunnel, Tunnels
from dabhand.secrets.mask import Mask
from dabhand.storage.blobs import Blob, Blobs
from dabhand_kit.worker.frames import CHUNK_BYTES, Header

_START_SECONDS = 120
_GRACE_SECONDS = 10
"""How long past a job's own time the worker has to stop the job and report."""
_SLOWEST_BYTES_A_SECOND = 5 * MB
_log = logging.getLogger(__name__)


async def refuse(*_request: object) -> None:
    raise NotFound("The server offers no such service to this code.")


async def _hang_up(_: Tunnel) -> None:
    pass


@dataclass(frozen=True)
class Host:
    """What running code can ask of the server. By default, nothing."""

    answer: Callable[[str, dict[str, Any]], Awaitable[Any]] = refuse
    """Answers a named request. A `DabhandError` is passed back to the code."""
    connect: Callable[[Tunnel], Awaitable[None]] = _hang_up
    takes_files: bool = True
    """If not, a call that leaves any behind ends its sandbox, and none is stored."""
    store: Blobs | None = None
    """Where the files that it writes are kept, if not with all others."""


class Sandbox:
    def __init__(
        self, cell: Cell, shape: Shape, blobs: Blobs, advice: Callable[[str], str]
    ) -> None:
        self._cell = cell
        self._advice = advice
        self._channel = Channel(cell)
        self._limits = shape.limits
        self._is_bare = shape.is_bare
        self._mirror = Mirror(self._channel, shape.limits, blobs)
        self._shelved: str | None = None
        self._layered: str | None = None
        self._mask = Mask()
        self._secrets: set[str] = set()
        self._sound = True

    @classmethod
    async def start(cls, backend: Backend, shape: Shape, blobs: Blobs) -> Self:
        try:
            sandbox = cls(await backend.start(shape), shape, blobs, backend.advice)
        except DabhandError:
            raise
        except Exception as error:  # Engines differ too much to foresee each way that one fails.
            _log.exception("A %s sandbox could not be started", backend.name)
            raise NoSandbox(f"The {backend.name} sandbox could not start: {error}") from None
        await sandbox._until_ready()
        return sandbox

    async def warm_up(self) -> None:
        """Import the usual libraries, unless packages are to come that could replace them."""
        if self._is_bare or self._limits.layer_bytes:
            return
        self._channel.post({"op": "warm"})
        await self._until_ready()

    async def _until_ready(self) -> None:
        try:
            async with asyncio.timeout(_START_SECONDS):
                await self._channel.receive()
        except (Broken, TimeoutError):
            raise NoSandbox(self._advice(await self._cell.close())) from None
        except asyncio.CancelledError:
            await self.close()
            raise

    @property
    def usable(self) -> bool:
        """False once a call was cut short or met a limit: the next one needs a new sandbox."""
        return self._sound and self._cell.alive

    def retire(self) -> None:
        self._sound = False

    async def close(self) -> None:
        await self._cell.close()

    def hide(self, text: str) -> str:
        """Mask every secret that this sandbox has been given."""
        return self._mask.text(text)

    async def run(self, job: Job, files: Mapping[str, Blob], host: Host) -> Outcome:
        """Run a job with exactly `files` in its working folder."""
        self._mirror.require_room(files)
        if not self._secrets.issuperset(job.access.secrets.values()):
            self._secrets.update(job.access.secrets.values())
            self._mask = Mask(self._secrets)
        self._sound = False
        tunnels = Tunnels(self._channel, host.connect)
        try:
            async with asyncio.timeout(
                self._limits.total_bytes / _SLOWEST_BYTES_A_SECOND
            ) as deadline:
                await self._furnish(job, files)
                await self._channel.send(self._order(job))
                now = asyncio.get_running_loop().time()
                deadline.reschedule(now + job.seconds + _GRACE_SECONDS)
                outcome = await self._attend(job, host, tunnels, deadline)
        except TimeoutError:
            outcome = Outcome(KILLED, "", "", "time")
        except (Broken, ConnectionError):
            outcome = Outcome(KILLED, "", "The sandbox ended in the middle of this call.\n")
        else:
            self._sound = outcome.limit in (None, "time", "output")
        finally:
            await tunnels.close()
        met = await self._cell.limit_met(outcome.exit_code)
        if met and outcome.exit_code and outcome.limit in (None, "time"):
            outcome, self._sound = replace(outcome, limit=met), False
        return outcome

    async def _furnish(self, job: Job, files: Mapping[str, Blob]) -> None:
        if job.bundle and self._shelved != job.bundle.digest:
            await self._cell.shelve(job.bundle)
            self._shelved = job.bundle.digest
        if job.layer and job.layer.archive and self._layered != job.layer.digest:
            await self._send_layer(job.layer.archive)
            self._layered = job.layer.digest
        await self._mirror.fill(files)

    async def _send_layer(self, archive: Path) -> None:
        with archive.open("rb") as file:
            await self._channel.send({"op": "layer"})
            while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                await self._channel.send({"op": "chunk"}, chunk)
        await self._channel.send({"op": "chunk"})
        await self._channel.receive()  # So that unpacking takes none of the job's time.

    def _order(self, job: Job) -> Header:
        inside = dict.fromkeys(("no_proxy", "NO_PROXY"), kept_inside(job.access.hosts))
        environment = {**job.access.secrets, **inside, **job.environment}
        own = job.bundle and job.bundle.folder
        return {
            "op": "run",
            "kind": job.kind,
            "target": job.target,
            "arguments": list(job.arguments),
            "environment": environment | ({"SKILL_DIR": own} if own else {}),
            "import_from": [f"{own}/scripts", own] if own else [],
            "has_layer": job.layer is not None,
            "stdin": job.stdin,
            "folders": list(job.access.folders),
            "seconds": job.seconds,
            "limits": {
                **asdict(self._limits),
                "output_bytes": job.output_bytes,
                "nproc": self._limits.total_processes if self._cell.counts_alone else None,
            },
        }

    async def _attend(
        self, job: Job, host: Host, tunnels: Tunnels, deadline: asyncio.Timeout
    ) -> Outcome:
        while True:
            frame, body = await self._channel.receive()
            match frame:
                case Request(request=asked):
                    await self._reply(host, asked)
                case TunnelStep():
                    tunnels.take(frame, body)
                case File() if host.takes_files:
                    allowed = frame.size / _SLOWEST_BYTES_A_SECOND
                    deadline.reschedule((deadline.when() or 0) + allowed)
                    await self._mirror.receive(frame, self._mask, host.store)
                case Done():
                    count_job(frame.cpu_seconds, frame.peak_bytes)
                    stdout = self._printed(body[: frame.split], job.output_bytes)
                    stderr = self._printed(body[frame.split :], job.output_bytes)
                    outcome = Outcome(frame.exit_code, stdout, stderr, frame.limit)
                    return self._mirror.with_changes(outcome, frame.removed, self._mask)
                case _:
                    raise Broken

    async def _reply(self, host: Host, asked: Asked) -> None:
        try:
            arguments = self._mask.data(asked.arguments) if self._secrets else asked.arguments
            reply = {"result": await host.answer(asked.name, arguments)}
        except DabhandError as error:
            reply = {"error": str(error)}
        self._channel.post({"op": "reply", **reply})

    def _printed(self, stream: bytes, most: int) -> str:
        # The cut may have fallen inside a secret, whose first part could not then be known.
        end = most - self._mask.reach if len(stream) >= most else most
        return self._mask.content(stream)[:end].decode(errors="replace")
