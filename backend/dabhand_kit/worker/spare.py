"""The next call's process, forked ahead of need. A fork is slow under gVisor."""

import os
from contextlib import suppress

from dabhand_kit.worker import child
from dabhand_kit.worker.channel import Channel, write_all
from dabhand_kit.worker.frames import Header, pack


class Spare:
    def __init__(self, channel: Channel) -> None:
        (self.stdout, stdout), (self.stderr, stderr) = os.pipe(), os.pipe()
        orders, self._orders = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            channel.close()
            for descriptor in (self.stdout, self.stderr, self._orders):
                os.close(descriptor)
            child.become(orders, stdout, stderr)
        for descriptor in (orders, stdout, stderr):
            os.close(descriptor)

    def begin(self, job: Header) -> None:
        with suppress(BrokenPipeError):  # It has died, which the call is about to find.
            write_all(self._orders, pack(job))
        os.close(self._orders)
