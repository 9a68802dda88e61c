"""One running container, and its standard streams."""

import asyncio
import struct
from contextlib import suppress

from dabhand.sandbox.containers.engines import Engine, remove_container
from dabhand.sandbox.protocol import KILLED, SKILLS_FOLDER, Bundle, Limit, NoSandbox
from dabhand.storage.blobs import Blobs
from dabhand.wording import last_line
from dabhand_kit.worker.frames import pack

_PIECE = struct.Struct("!BxxxI")
"""The engine puts which stream, and how many bytes, before each piece of output."""
_STDOUT = 1


class Attached(asyncio.StreamReader):
    """It knows that the container has ended even while some output is unread."""

    has_ended = False

    def feed_eof(self) -> None:
        self.has_ended = True
        super().feed_eof()


class ContainerCell:
    def __init__(
        self,
        engine: Engine,
        id: str,
        streams: tuple[Attached, asyncio.StreamWriter],
        blobs: Blobs,
        counts_alone: bool,
    ) -> None:
        self._engine = engine
        self._id = id
        self._attached, self.writer = streams
        self._blobs = blobs
        self.counts_alone = counts_alone
        self._output = bytearray()
        self._complaints = b""

    @property
    def alive(self) -> bool:
        return not (self._attached.has_ended or self.writer.is_closing())

    async def read(self, size: int) -> bytes:
        while len(self._output) < size:
            stream, length = _PIECE.unpack(await self._attached.readexactly(_PIECE.size))
            piece = await self._attached.readexactly(length)
            if stream == _STDOUT:
                self._output += piece
            else:
                self._complaints = (self._complaints + piece)[-2000:]
        wanted = bytes(self._output[:size])
        del self._output[:size]
        return wanted

    async def shelve(self, bundle: Bundle) -> None:
        self.writer.write(pack({"op": "clear", "path": SKILLS_FOLDER}))
        for path, blob in bundle.files.items():
            inside = f"{bundle.root}/{bundle.from_root(path)}"
            place = {"path": inside, "executable": path in bundle.executable}
            for chunk in self._blobs.chunks(blob):
                self.writer.write(pack({"op": "shelve", **place}, chunk))
                await self.writer.drain()
        self.writer.write(pack({"op": "lock", "path": SKILLS_FOLDER}))

    async def limit_met(self, exit_code: int) -> Limit | None:
        if exit_code != KILLED:
            return None
        with suppress(NoSandbox):
            found = await self._engine.call(lambda client: client.api.inspect_container(self._id))
            return "memory" if found["State"].get("OOMKilled") else None
        return None

    async def close(self) -> str:
        self.writer.transport.abort()
        with suppress(NoSandbox):  # Then the next sweep removes it.
            await self._engine.call(lambda client: remove_container(client, self._id))
        return last_line(self._complaints.decode(errors="replace"))[:300]
