"""The worker's end of the channel to the server."""

import os

from dabhand_kit.worker.frames import Header, pack, unpack


def write_all(descriptor: int, content: bytes) -> None:
    unsent = memoryview(content)
    while unsent:
        unsent = unsent[os.write(descriptor, unsent) :]


class Channel:
    """Takes over standard input and output, so that no stray `print` can corrupt a frame."""

    def __init__(self) -> None:
        self._incoming, self._outgoing = os.dup(0), os.dup(1)
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.dup2(2, 1)
        os.close(nothing)

    def receive(self) -> tuple[Header, bytes]:
        return unpack(lambda size: os.read(self._incoming, size))

    def send(self, header: Header, body: bytes = b"") -> None:
        write_all(self._outgoing, pack(header, body))

    def fileno(self) -> int:
        return self._incoming

    def close(self) -> None:
        os.close(self._incoming)
        os.close(self._outgoing)
