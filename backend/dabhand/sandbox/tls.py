"""Telling that a tunnel carries TLS, by the frames of its records. What is in them is sealed."""

import struct
from collections.abc import AsyncIterator

_HEAD = struct.Struct("!BBxH")
_HANDSHAKE, _ALERT = 22, 21
_TYPES = range(20, 24)
_MOST_BYTES = 2**14 + 2048


class NotTls(Exception):
    pass


async def only_tls(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Each piece is held back until it has been checked."""
    held, unread = b"", 0
    expected: range | tuple[int, ...] = (_HANDSHAKE, _ALERT)
    async for piece in pieces:
        held += piece
        while unread < len(held):
            if held[unread] not in expected:
                raise NotTls
            if len(held) - unread < _HEAD.size:
                break
            _, version, length = _HEAD.unpack_from(held, unread)
            if version != 3 or length > _MOST_BYTES:
                raise NotTls
            unread, expected = unread + _HEAD.size + length, _TYPES
        checked, held = held[:unread], held[unread:]
        unread -= len(checked)
        if checked:
            yield checked
