"""Connections that code has made to the proxy, as they arrive over the channel."""

import asyncio
from collections.abc import Awaitable, Callable

from dabhand.sandbox.channel import Broken, Channel, TunnelStep
from dabhand_kit.worker.frames import MOST_TUNNELS, TUNNEL_BYTES


class Tunnel:
    def __init__(self, channel: Channel, id: int) -> None:
        self._channel = channel
        self._id = id
        self._arrived: asyncio.Queue[bytes] = asyncio.Queue(maxsize=1)
        self._taken = asyncio.Event()

    async def read(self) -> bytes:
        """Empty once the code will send no more."""
        if piece := await self._arrived.get():
            self.tell("taken")
        return piece

    async def write(self, piece: bytes) -> None:
        self._taken.clear()
        self.tell("data", piece)
        await self._taken.wait()

    def tell(self, step: str, body: bytes = b"") -> None:
        self._channel.post({"op": "tunnel", "id": self._id, "step": step}, body)

    def take(self, step: str, body: bytes) -> None:
        if step == "taken":
            self._taken.set()
        elif self._arrived.full() or len(body) > TUNNEL_BYTES:
            raise Broken
        else:
            self._arrived.put_nowait(body)


class Tunnels:
    """One call's. Each is served by a task of its own, and none outlives the call."""

    def __init__(self, channel: Channel, serve: Callable[[Tunnel], Awaitable[None]]) -> None:
        self._channel = channel
        self._serve = serve
        self._open: dict[int, tuple[Tunnel, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def take(self, frame: TunnelStep, body: bytes) -> None:
        if frame.step == "open":
            self._begin(frame.id)
        elif frame.id not in self._open:
            return  # It crossed with our own `close`.
        elif frame.step == "close":
            self._open.pop(frame.id)[1].cancel()
        else:
            self._open[frame.id][0].take(frame.step, body)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _begin(self, id: int) -> None:
        if id in self._open or len(self._open) >= MOST_TUNNELS:
            raise Broken
        tunnel = Tunnel(self._channel, id)
        task = asyncio.create_task(self._see_through(id, tunnel))
        self._open[id] = tunnel, task
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _see_through(self, id: int, tunnel: Tunnel) -> None:
        await self._serve(tunnel)
        del self._open[id]
        tunnel.tell("close")
