"""The next call's process, forked ahead of need. A fork is slow under gVisor."""

import mmap
import os
import signal
import struct
import sys
import traceback
from contextlib import suppress
from itertools import islice
from typing import NoReturn

from dabhand_kit.worker import child
from dabhand_kit.worker.channel import Channel, write_all
from dabhand_kit.worker.cost import own_cost
from dabhand_kit.worker.frames import Header, pack

_MOST_NAME_BYTES = 1 << 17
_COST = struct.Struct("dQ")


class Spare:
    def __init__(self, channel: Channel) -> None:
        (self.stdout, stdout), (self.stderr, stderr) = os.pipe(), os.pipe()
        orders, self._orders = os.pipe()
        self._verdict = mmap.mmap(-1, 2)  # Shared: whether it has finished, and its status.
        self._cost = mmap.mmap(-1, _COST.size)
        self._imported = mmap.mmap(-1, _MOST_NAME_BYTES)
        self.pid = os.fork()
        if self.pid == 0:
            channel.close()
            for descriptor in (self.stdout, self.stderr, self._orders):
                os.close(descriptor)
            self._live(orders, stdout, stderr)
        for descriptor in (orders, stdout, stderr):
            os.close(descriptor)

    def begin(self, job: Header) -> None:
        with suppress(BrokenPipeError):  # It has died, which the call is about to find.
            write_all(self._orders, pack(job))
        os.close(self._orders)

    def discard(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        for descriptor in (self.stdout, self.stderr, self._orders):
            os.close(descriptor)

    @property
    def status(self) -> int | None:
        """Known some milliseconds before the kernel has taken so large a process apart."""
        return self._verdict[1] if self._verdict[0] else None

    @property
    def cost(self) -> tuple[float, int]:
        """Known along with its status."""
        return _COST.unpack(self._cost)

    @property
    def missed(self) -> list[str]:
        """The modules that it says it had to import for itself."""
        return self._imported[: self._imported.find(b"\0", 0)].decode(errors="replace").split()

    def _live(self, orders: int, stdout: int, stderr: int) -> NoReturn:
        own, status, inherited = os.getpid(), 1, len(sys.modules)
        try:
            status = child.work(orders, stdout, stderr)
            if os.getpid() == own:  # What the code has forked can come this way too.
                os.closerange(1, 3)
                new = islice(reversed(sys.modules), max(len(sys.modules) - inherited, 0))
                names = " ".join(map(str, [*new])).encode(errors="replace")
                self._imported.write(names[:_MOST_NAME_BYTES])
                cost = own_cost()
                _COST.pack_into(self._cost, 0, cost.cpu_seconds, cost.peak_bytes)
                self._verdict[1], self._verdict[0] = status, 1
                os.kill(1, signal.SIGCHLD)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)
