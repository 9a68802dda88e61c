"""One sandbox, of any back end: running a job in it, and checking all that comes back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from dabhand.conversations.paths import clean_path
from dabhand.errors import BadInput, DabhandError, NotFound, TooLarge
from dabhand.sandbox.channel import Asked, Broken, Channel, Chunk, Done, File, Request, TunnelStep
from dabhand.sandbox.hosts import kept_inside
from dabhand.sandbox.jobs import Job, Outcome
from dabhand.sandbox.protocol import MB, Backend, Cell, Limits, NoSandbox, Shape
from dabhand.sandbox.tunnels import Tunnel, Tunnels
from dabhand.secrets.mask import Mask
from dabhand.storage.blobs import Blob, Blobs
from dabhand.wording import listed
from dabhand_kit.worker.frames import Header

_START_SECONDS = 120
_GRACE_SECONDS = 10
"""How long past a job's own time the worker has to stop the job and report."""
_SLOWEST_BYTES_A_SECOND = 5 * MB
_KILLED = 137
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


class Sandbox:
    def __init__(self, cell: Cell, limits: Limits, blobs: Blobs) -> None:
        self._cell = cell
        self._channel = Channel(cell)
        self.limits = limits
        self._blobs = blobs
        self._files: dict[str, Blob] = {}
        self._shelved: str | None = None
        self._mask = Mask()
        self._secrets: set[str] = set()
        self._sound = True

    @classmethod
    async def start(cls, backend: Backend, shape: Shape, blobs: Blobs) -> Self:
        try:
            sandbox = cls(await backend.start(shape), shape.limits, blobs)
        except DabhandError:
            raise
        except Exception as error:  # Engines differ too much to foresee each way that one fails.
            _log.exception("A %s sandbox could not be started", backend.name)
            raise NoSandbox(f"The {backend.name} sandbox could not start: {error}") from None
        try:
            async with asyncio.timeout(_START_SECONDS):
                await sandbox._channel.receive()
        except (Broken, TimeoutError):
            raise NoSandbox(backend.advice(await sandbox._cell.close())) from None
        except asyncio.CancelledError:
            await sandbox.close()
            raise
        return sandbox

    @property
    def usable(self) -> bool:
        """False once a call was cut short or met a limit: the next one needs a new sandbox."""
        return self._sound and self._cell.alive

    async def close(self) -> None:
        await self._cell.close()

    def hide(self, text: str) -> str:
        """Mask every secret that this sandbox has been given."""
        return self._mask.text(text)

    async def run(self, job: Job, files: Mapping[str, Blob], host: Host) -> Outcome:
        """Run a job with exactly `files` in its working folder."""
        self._require_room(files)
        if not self._secrets.issuperset(job.access.secrets.values()):
            self._secrets.update(job.access.secrets.values())
            self._mask = Mask(self._secrets)
        self._sound = False
        tunnels = Tunnels(self._channel, host.connect)
        try:
            async with asyncio.timeout(self._time_to_move(self.limits.total_bytes)) as deadline:
                await self._furnish(job, files)
                await self._channel.send(self._order(job))
                now = asyncio.get_running_loop().time()
                deadline.reschedule(now + job.seconds + _GRACE_SECONDS)
                outcome = await self._attend(job, host, tunnels, deadline)
        except TimeoutError:
            outcome = Outcome(_KILLED, "", "", "time")
        except (Broken, ConnectionError):
            outcome = Outcome(_KILLED, "", "The sandbox ended in the middle of this call.\n")
        else:
            self._sound = outcome.limit in (None, "time", "output")
        finally:
            await tunnels.close()
        met = await self._cell.limit_met(outcome.exit_code)
        if met and outcome.exit_code and outcome.limit in (None, "time"):
            outcome, self._sound = replace(outcome, limit=met), False
        return outcome

    @staticmethod
    def _time_to_move(size: int) -> float:
        return size / _SLOWEST_BYTES_A_SECOND

    def _require_room(self, files: Mapping[str, Blob]) -> None:
        pages = sum(-(-blob.size // 4096) for blob in files.values())
        if pages * 4096 >= self.limits.disk_bytes or len(files) > self.limits.files:
            raise TooLarge(
                f"This conversation's files do not fit in a sandbox, which holds "
                f"{self.limits.disk_bytes // MB} MB and {self.limits.files:,} files. "
                "Remove some, or start a new conversation."
            )

    async def _furnish(self, job: Job, files: Mapping[str, Blob]) -> None:
        if job.bundle and self._shelved != job.bundle.digest:
            await self._cell.shelve(job.bundle)
            self._shelved = job.bundle.digest
        for path in self._files.keys() - files.keys():
            await self._channel.send({"op": "remove", "path": path})
        for path, blob in files.items():
            if self._files.get(path) != blob:
                for index, chunk in enumerate(self._blobs.chunks(blob) if blob.size else [b""]):
                    put = {"op": "put", "path": path, "append": index > 0}
                    await self._channel.send(put, chunk)
        self._files = dict(files)

    def _order(self, job: Job) -> Header:
        environment = {**job.access.secrets, **job.environment}
        environment |= dict.fromkeys(("no_proxy", "NO_PROXY"), kept_inside(job.access.hosts))
        own = job.bundle and job.bundle.folder
        return {
            "op": "run",
            "kind": job.kind,
            "target": job.target,
            "arguments": list(job.arguments),
            "environment": environment | ({"SKILL_DIR": own} if own else {}),
            "import_from": [f"{own}/scripts", own] if own else [],
            "stdin": job.stdin,
            "folders": list(job.access.folders),
            "seconds": job.seconds,
            "limits": {
                **asdict(self.limits),
                "output_bytes": job.output_bytes,
                "nproc": self.limits.total_processes if self._cell.counts_alone else None,
            },
        }

    async def _attend(
        self, job: Job, host: Host, tunnels: Tunnels, deadline: asyncio.Timeout
    ) -> Outcome:
        received: dict[str, Blob] = {}
        masked: list[str] = []
        room, places = self.limits.disk_bytes, self.limits.files
        while True:
            frame, body = await self._channel.receive()
            match frame:
                case Request(request=asked):
                    await self._reply(host, asked)
                case TunnelStep():
                    tunnels.take(frame, body)
                case File(path=path, size=size) if size <= room and places:
                    room, places = room - size, places - 1
                    deadline.reschedule((deadline.when() or 0) + self._time_to_move(size))
                    received[path], is_masked = await self._receive_file(size)
                    masked += [path] * is_masked
                case Done():
                    return self._outcome(job, frame, body, received, masked)
                case _:
                    raise Broken

    async def _reply(self, host: Host, asked: Asked) -> None:
        try:
            arguments = self._mask.data(asked.arguments) if self._secrets else asked.arguments
            reply = {"result": await host.answer(asked.name, arguments)}
        except DabhandError as error:
            reply = {"error": str(error)}
        self._channel.post({"op": "reply", **reply})

    async def _receive_file(self, size: int) -> tuple[Blob, bool]:
        """Masked, since the model's code can read it next. Also says whether that changed it."""
        held, is_masked = b"", False
        with self._blobs.draft() as draft:
            while size:
                frame, chunk = await self._channel.receive()
                if not isinstance(frame, Chunk) or len(chunk) > size:
                    raise Broken
                size -= len(chunk)
                masked = self._mask.content(plain := held + chunk)
                is_masked |= masked != plain
                safe = max(len(masked) - self._mask.reach, 0) if size else len(masked)
                draft.write(masked[:safe])
                held = masked[safe:]
        return draft.blob, is_masked

    def _outcome(
        self, job: Job, done: Done, output: bytes, received: dict[str, Blob], masked: list[str]
    ) -> Outcome:
        stdout, stderr = (
            self._printed(stream, job.output_bytes)
            for stream in (output[: done.split], output[done.split :])
        )
        removed = [path for path in done.removed if self._files.pop(path, None)]
        written, changed = {}, []
        for path, blob in received.items():
            if self._files.get(path) != blob:
                self._files[path] = blob
                try:
                    written[name := clean_path(self.hide(path))] = blob
                    changed += [name] * (path in masked)
                except BadInput as error:
                    stderr += f"A file was not kept. {error}\n"
        if changed:
            stderr = f"A secret was replaced with asterisks in {listed(changed)}.\n{stderr}"
        return Outcome(done.exit_code, stdout, stderr, done.limit, written, removed, changed)

    def _printed(self, stream: bytes, most: int) -> str:
        # The cut may have fallen inside a secret, whose first part could not then be known.
        end = most - self._mask.reach if len(stream) >= most else most
        return self._mask.content(stream)[:end].decode(errors="replace")
