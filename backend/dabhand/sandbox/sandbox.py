"""One sandbox, of any back end: the server's side of the channel.

Everything read here was written by untrusted code, so every size and path is checked.
"""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from dabhand.conversations.paths import clean_path
from dabhand.errors import BadInput, DabhandError, TooLarge
from dabhand.sandbox.notices import with_notice
from dabhand.sandbox.protocol import (
    MB,
    Answer,
    Backend,
    Cell,
    Job,
    Limit,
    Limits,
    NoSandbox,
    Outcome,
)
from dabhand.storage.blobs import Blob, Blobs
from dabhand_kit.worker.frames import LENGTHS, Header, pack

_START_SECONDS = 120
_GRACE_SECONDS = 10
"""How long past a job's own time the worker has to take files, stop the job and report."""
_MOST_FRAME_BYTES = 16 * MB
_KILLED = 137


class _Asked(BaseModel):
    name: str
    arguments: dict[str, Any]


class _Request(BaseModel):
    op: Literal["request"]
    request: _Asked


class _File(BaseModel):
    op: Literal["file"]
    path: str
    size: int = Field(ge=0)


class _Done(BaseModel):
    op: Literal["done"]
    exit_code: int = Field(ge=0, le=255)
    limit: Limit | None
    removed: list[str]
    split: int


_FRAME: TypeAdapter[_Request | _File | _Done] = TypeAdapter(
    Annotated[_Request | _File | _Done, Field(discriminator="op")]
)


class _Broken(Exception):
    """The worker has died, or no longer speaks the protocol."""


class Sandbox:
    def __init__(self, cell: Cell, limits: Limits, blobs: Blobs) -> None:
        self._cell = cell
        self._limits = limits
        self._blobs = blobs
        self._files: dict[str, Blob] = {}
        self._shelved: dict[str, str] = {}
        self._sound = True

    @classmethod
    async def start(cls, backend: Backend, limits: Limits, blobs: Blobs) -> Self:
        sandbox = cls(await backend.start(limits), limits, blobs)
        try:
            async with asyncio.timeout(_START_SECONDS):
                await sandbox._receive()
        except (_Broken, TimeoutError):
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

    async def run(self, job: Job, files: Mapping[str, Blob], answer: Answer) -> Outcome:
        """Run a job with exactly `files` in its working folder."""
        self._require_room(files)
        self._sound = False
        try:
            async with asyncio.timeout(job.seconds + _GRACE_SECONDS):
                await self._furnish(job, files)
                await self._send(self._order(job))
                outcome = await self._attend(job, answer)
        except TimeoutError:
            outcome = Outcome(_KILLED, "", "", "time")
        except (_Broken, ConnectionError):
            outcome = Outcome(_KILLED, "", "The sandbox ended in the middle of this call.\n")
        else:
            self._sound = outcome.limit in (None, "time", "output")
        met = self._cell.limit_met()
        if met and outcome.exit_code and outcome.limit in (None, "time"):
            outcome, self._sound = replace(outcome, limit=met), False
        return with_notice(outcome, job, self._limits)

    def _require_room(self, files: Mapping[str, Blob]) -> None:
        pages = sum(-(-blob.size // 4096) for blob in files.values())
        if pages * 4096 >= self._limits.disk_bytes or len(files) > self._limits.files:
            raise TooLarge(
                f"This conversation's files do not fit in a sandbox, which holds "
                f"{self._limits.disk_bytes // MB} MB and {self._limits.files:,} files. "
                "Remove some, or start a new conversation."
            )

    async def _furnish(self, job: Job, files: Mapping[str, Blob]) -> None:
        if job.bundle and self._shelved.get(job.bundle.name) != job.bundle.digest:
            await self._cell.shelve(job.bundle)
            self._shelved[job.bundle.name] = job.bundle.digest
        for path in self._files.keys() - files.keys():
            await self._send({"op": "remove", "path": path})
        for path, blob in files.items():
            if self._files.get(path) != blob:
                for index, chunk in enumerate(self._blobs.chunks(blob) if blob.size else [b""]):
                    await self._send({"op": "put", "path": path, "append": index > 0}, chunk)
        self._files = dict(files)

    def _order(self, job: Job) -> Header:
        skill_dir = {"SKILL_DIR": job.bundle.folder} if job.bundle else {}
        return {
            "op": "run",
            "kind": job.kind,
            "target": job.target,
            "arguments": list(job.arguments),
            "environment": {**job.environment, **skill_dir},
            "seconds": job.seconds,
            "limits": {**asdict(self._limits), "output_bytes": job.output_bytes},
        }

    async def _attend(self, job: Job, answer: Answer) -> Outcome:
        received: dict[str, Blob] = {}
        room, places = self._limits.disk_bytes, self._limits.files
        while True:
            header, body = await self._receive()
            try:
                frame = _FRAME.validate_python(header)
            except ValidationError:
                raise _Broken from None
            match frame:
                case _Request(request=asked):
                    await self._reply(answer, asked)
                case _File(path=path, size=size):
                    room, places = room - size, places - 1
                    if min(room, places) < 0:
                        raise _Broken
                    received[path] = await self._receive_file(size)
                case _Done():
                    return self._outcome(job, frame, body, received)

    async def _reply(self, answer: Answer, asked: _Asked) -> None:
        try:
            reply = {"result": await answer(asked.name, asked.arguments)}
        except DabhandError as error:
            reply = {"error": str(error)}
        await self._send({"op": "reply", **reply})

    async def _receive_file(self, size: int) -> Blob:
        with self._blobs.draft() as draft:
            while draft.size < size:
                header, chunk = await self._receive()
                if header != {"op": "chunk"} or draft.size + len(chunk) > size:
                    raise _Broken
                draft.write(chunk)
        return draft.blob

    def _outcome(self, job: Job, done: _Done, output: bytes, received: dict[str, Blob]) -> Outcome:
        most = job.output_bytes
        stdout = output[: done.split][:most].decode(errors="replace")
        stderr = output[done.split :][:most].decode(errors="replace")
        removed = [path for path in done.removed if self._files.pop(path, None)]
        written = {}
        for path, blob in received.items():
            if self._files.get(path) != blob:
                self._files[path] = blob
                try:
                    written[clean_path(path)] = blob
                except BadInput as error:
                    stderr += f"A file was not kept. {error}\n"
        return Outcome(done.exit_code, stdout, stderr, done.limit, written, removed)

    async def _send(self, header: Header, body: bytes = b"") -> None:
        self._cell.writer.write(pack(header, body))
        await self._cell.writer.drain()

    async def _receive(self) -> tuple[object, bytes]:
        read = self._cell.reader.readexactly
        try:
            header_size, body_size = LENGTHS.unpack(await read(LENGTHS.size))
            if header_size + body_size > _MOST_FRAME_BYTES:
                raise _Broken
            return json.loads(await read(header_size)), await read(body_size)
        except (asyncio.IncompleteReadError, ValueError, RecursionError):
            raise _Broken from None
