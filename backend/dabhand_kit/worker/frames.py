"""The channel's wire format: two lengths, a JSON header, and a body of bytes.

To the worker go `put`, `remove`, `clear`, `shelve`, `lock`, `layer`, `run` and `reply`. From it
come `ready`, `request`, `file`, `chunk` and `done`.

A `tunnel` frame goes either way, with a connection's id and a step: `open`, `data`, `taken` or
`close`. A side sends more `data` only once the last is `taken`, so neither can flood the other.
Empty `data` from the worker says that the code will send no more.
"""

import json
import struct
from collections.abc import Callable
from typing import Any

LENGTHS = struct.Struct("!II")
CHUNK_BYTES = 1 << 20
TUNNEL_BYTES = 1 << 18
MOST_TUNNELS = 64
HOST_SOCKET = "\0dabhand"
"""Where running code sends a request for the server. It has no file that code could delete."""
LAYER_FOLDERS = ("/packages", "/node_modules")
"""For a skill's packages. Node looks in the second for any script, wherever that is."""

Header = dict[str, Any]


def pack(header: Header, body: bytes = b"") -> bytes:
    encoded = json.dumps(header).encode()
    return LENGTHS.pack(len(encoded), len(body)) + encoded + body


def unpack(read: Callable[[int], bytes]) -> tuple[Header, bytes]:
    """Read one frame, and not a byte more."""

    def exactly(size: int) -> bytes:
        content = bytearray()
        while len(content) < size:
            if not (piece := read(min(size - len(content), CHUNK_BYTES))):
                raise EOFError
            content += piece
        return bytes(content)

    header_size, body_size = LENGTHS.unpack(exactly(LENGTHS.size))
    return json.loads(exactly(header_size)), exactly(body_size)
