"""Passing `dabhand_kit.host.ask` on to the server, which answers in order."""

import selectors
import socket
from collections import deque
from contextlib import suppress

from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.frames import HOST_SOCKET, Header, pack, unpack


class Requests:
    def __init__(self, channel: Channel, events: selectors.BaseSelector) -> None:
        self._channel = channel
        self._waiting: deque[socket.socket] = deque()
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(HOST_SOCKET)
        self._listener.listen()
        events.register(self._listener, selectors.EVENT_READ, self._accept)

    def take(self, reply: Header) -> None:
        with self._waiting.popleft() as connection, suppress(OSError):
            connection.sendall(pack(reply))

    def close(self) -> None:
        for connection in (self._listener, *self._waiting):
            connection.close()

    def _accept(self, _ready: int) -> None:
        connection, _ = self._listener.accept()
        connection.settimeout(2)
        try:
            request, _ = unpack(connection.recv)
        except (OSError, EOFError, ValueError):
            connection.close()
        else:
            self._channel.send({"op": "request", "request": request})
            self._waiting.append(connection)
