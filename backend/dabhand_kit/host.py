"""Asking the server for something, over the sandbox's channel."""

import socket
from typing import Any

from dabhand_kit.worker.frames import HOST_SOCKET, pack, unpack


class Refused(ValueError):
    """The server would not do what was asked. The message says why."""


def ask(name: str, **arguments: Any) -> Any:
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(HOST_SOCKET)
        except OSError:
            raise Refused("This works only in code that Dabhand runs in a sandbox.") from None
        connection.sendall(pack({"name": name, "arguments": arguments}))
        reply, _ = unpack(connection.recv)
    if "error" in reply:
        raise Refused(reply["error"])
    return reply["result"]
