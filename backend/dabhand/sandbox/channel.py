"""The server's end of a sandbox's channel. Untrusted code wrote all that is read from it."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from dabhand.sandbox.protocol import MB, Cell, Limit
from dabhand_kit.worker.frames import LENGTHS, Header, pack

_MOST_FRAME_BYTES = 16 * MB
_MOST_UNREAD_BYTES = 64 * MB


class Broken(Exception):
    """The worker has died, or no longer speaks the protocol."""


class Ready(BaseModel):
    op: Literal["ready"]


class Asked(BaseModel):
    name: str
    arguments: dict[str, Any]


class Request(BaseModel):
    op: Literal["request"]
    request: Asked


class TunnelStep(BaseModel):
    op: Literal["tunnel"]
    id: int
    step: Literal["open", "data", "taken", "close"]


class File(BaseModel):
    op: Literal["file"]
    path: str
    size: int = Field(ge=0, lt=2**53)


class Chunk(BaseModel):
    op: Literal["chunk"]


class Done(BaseModel):
    op: Literal["done"]
    exit_code: int = Field(ge=0, le=255)
    limit: Limit | None
    removed: list[str]
    split: int
    cpu_seconds: float = Field(0, ge=0, lt=1e9)
    peak_bytes: int = Field(0, ge=0, lt=2**53)


Frame = Ready | Request | TunnelStep | File | Chunk | Done
_FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="op")])


class Channel:
    def __init__(self, cell: Cell) -> None:
        self._cell = cell

    async def send(self, header: Header, body: bytes = b"") -> None:
        self.post(header, body)
        await self._cell.writer.drain()

    def post(self, header: Header, body: bytes = b"") -> None:
        """Send without waiting: during a call, the worker may be waiting to write too."""
        if not self._cell.writer.is_closing():
            self._cell.writer.write(pack(header, body))

    async def receive(self) -> tuple[Frame, bytes]:
        read = self._cell.read
        if self._cell.writer.transport.get_write_buffer_size() > _MOST_UNREAD_BYTES:
            raise Broken
        try:
            header_size, body_size = LENGTHS.unpack(await read(LENGTHS.size))
            if header_size + body_size > _MOST_FRAME_BYTES:
                raise Broken
            frame = _FRAME.validate_python(json.loads(await read(header_size)))
            return frame, await read(body_size)
        except (EOFError, ConnectionError, ValueError, RecursionError):
            raise Broken from None
