"""The sandbox's end of the proxy: a local port whose connections are carried over the channel.

Nothing is decided here, since code could change it. The server reads and checks each request.
"""

import itertools
import selectors
import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.frames import MOST_TUNNELS, TUNNEL_BYTES, Header


@dataclass
class _Tunnel:
    connection: socket.socket
    may_read: bool = True
    unwritten: bytes = b""


class Tunnels:
    def __init__(self, channel: Channel, events: selectors.BaseSelector) -> None:
        self._channel = channel
        self._events = events
        self._ids = itertools.count()
        self._open: dict[int, _Tunnel] = {}
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self._listen()

    @property
    def environment(self) -> dict[str, str]:
        address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        return dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), address)

    def take(self, frame: Header, body: bytes) -> None:
        """Act on a frame from the server."""
        id = frame["id"]
        if (tunnel := self._open.get(id)) is None:
            return
        if frame["step"] == "close":
            self._drop(id)
            return
        if frame["step"] == "taken":
            tunnel.may_read = True
        else:
            tunnel.unwritten = body
        self._watch(id)

    def close(self) -> None:
        for connection in (self._listener, *(tunnel.connection for tunnel in self._open.values())):
            connection.close()

    def _listen(self) -> None:
        """Connections past the limit wait their turn in the backlog."""
        has_room = len(self._open) < MOST_TUNNELS
        self._await(self._listener, selectors.EVENT_READ * has_room, self._accept)

    def _accept(self, _ready: int) -> None:
        connection, _ = self._listener.accept()
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._open[id := next(self._ids)] = _Tunnel(connection)
        self._tell(id, "open")
        self._watch(id)
        self._listen()

    def _move(self, id: int, ready: int) -> None:
        if (tunnel := self._open.get(id)) is None:
            return
        try:
            if ready & selectors.EVENT_WRITE:
                tunnel.unwritten = tunnel.unwritten[tunnel.connection.send(tunnel.unwritten) :]
                if not tunnel.unwritten:
                    self._tell(id, "taken")
            if ready & selectors.EVENT_READ:
                self._tell(id, "data", tunnel.connection.recv(TUNNEL_BYTES))
                tunnel.may_read = False
        except BlockingIOError:
            pass
        except OSError:
            self._tell(id, "close")
            self._drop(id)
            return
        self._watch(id)

    def _watch(self, id: int) -> None:
        tunnel = self._open[id]
        reading = selectors.EVENT_READ * tunnel.may_read
        writing = selectors.EVENT_WRITE * bool(tunnel.unwritten)
        self._await(tunnel.connection, reading | writing, partial(self._move, id))

    def _drop(self, id: int) -> None:
        with self._open.pop(id).connection as connection:
            self._await(connection, 0, None)
        self._listen()

    def _await(self, source: socket.socket, wanted: int, then: object) -> None:
        with suppress(KeyError):
            self._events.unregister(source)
        if wanted:
            self._events.register(source, wanted, then)

    def _tell(self, id: int, step: str, body: bytes = b"") -> None:
        self._channel.send({"op": "tunnel", "id": id, "step": step}, body)
