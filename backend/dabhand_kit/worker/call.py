"""One call: collect the output, hold it to its limits, and leave nothing running."""

import os
import selectors
import signal
import socket
import time
from contextlib import ExitStack, closing, suppress
from functools import partial

from dabhand_kit.worker import limits
from dabhand_kit.worker.asking import Requests
from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.cost import Cost
from dabhand_kit.worker.frames import Header
from dabhand_kit.worker.spare import Spare
from dabhand_kit.worker.tunnels import Tunnels

_CHECK_SECONDS = 0.05
_PIPE_BYTES = 1 << 16
_LAST_WORDS_BYTES = 500


class Call:
    def __init__(self, channel: Channel, job: Header, child: Spare) -> None:
        self._channel = channel
        self._job = job
        self._child = child
        self._limits = job["limits"]
        self._kept = {child.stdout: bytearray(), child.stderr: bytearray()}
        self._last_words = b""
        self.stdout, self.stderr = b"", b""
        self.exit_code = 0
        self.cost = Cost()
        self.limit: str | None = None

    def run(self) -> None:
        with ExitStack() as stack:
            events = stack.enter_context(selectors.PollSelector())
            requests = stack.enter_context(closing(Requests(self._channel, events)))
            tunnels = stack.enter_context(closing(Tunnels(self._channel, events)))
            ended = _wakeups(stack)
            events.register(ended, selectors.EVENT_READ, lambda _: ended.recv(4096))
            hear = partial(self._hear, requests, tunnels)
            events.register(self._channel, selectors.EVENT_READ, hear)
            for pipe in self._kept:
                events.register(pipe, selectors.EVENT_READ, partial(self._drain, events, pipe))
            self._child.begin({**self._job, "proxy": tunnels.environment})
            self._watch(events)
            self.exit_code = _end_everything(self._child, self.cost)
        for pipe in self._kept:
            while self._collect(pipe):
                pass
            os.close(pipe)
        self._conclude(*self._kept.values())

    def _watch(self, events: selectors.BaseSelector) -> None:
        """Return when the code has ended or met a limit."""
        deadline = time.monotonic() + self._job["seconds"]
        next_check = time.monotonic() + _CHECK_SECONDS
        child = self._child
        while not self.limit and child.status is None and not _has_ended(child.pid, self.cost):
            for key, ready in events.select(_CHECK_SECONDS):
                key.data(ready)
            if (now := time.monotonic()) > deadline:
                self.limit = "time"
            elif now > next_check:
                self.limit = limits.exceeded(self._limits)
                next_check = time.monotonic() + _CHECK_SECONDS

    def _hear(self, requests: Requests, tunnels: Tunnels, _ready: int) -> None:
        """If the server has gone, this raises `EOFError`, which ends the sandbox."""
        header, body = self._channel.receive()
        if header["op"] == "tunnel":
            tunnels.take(header, body)
        else:
            requests.take(header)

    def _drain(self, events: selectors.BaseSelector, pipe: int, _ready: int) -> None:
        if not self._collect(pipe):
            events.unregister(pipe)

    def _collect(self, pipe: int) -> bool:
        """Keep one byte past the limit, as a sign that there was more."""
        piece = os.read(pipe, _PIPE_BYTES)
        kept = self._kept[pipe]
        kept += piece[: self._limits["output_bytes"] + 1 - len(kept)]
        if pipe == self._child.stderr:
            self._last_words = (self._last_words + piece)[-_LAST_WORDS_BYTES:]
        return bool(piece)

    def _conclude(self, stdout: bytearray, stderr: bytearray) -> None:
        most = self._limits["output_bytes"]
        self.stdout, self.stderr = bytes(stdout[:most]), bytes(stderr[:most])
        if limits.disk_is_full(self._limits):
            self.limit = "disk"
        if not self.limit and self.exit_code:
            self.limit = limits.blamed_by(self._last_words.decode(errors="replace"))
        if not self.limit and max(len(stdout), len(stderr)) > most:
            self.limit = "output"


def _wakeups(stack: ExitStack) -> socket.socket:
    """A socket that becomes readable when a child ends. Not every sandbox has `pidfd_open`."""
    reader, writer = map(stack.enter_context, socket.socketpair())
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
    stack.callback(signal.set_wakeup_fd, -1)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    stack.callback(signal.signal, signal.SIGCHLD, signal.SIG_DFL)
    return reader


def _has_ended(pid: int, cost: Cost) -> bool:
    """Also buries orphans, which would otherwise count as processes until the call ends."""
    while found := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if found.si_pid == pid:
            return True
        cost.bury(found.si_pid)
    return False


def _end_everything(child: Spare, cost: Cost) -> int:
    """Kill whatever still runs, and give the code's exit status as a shell would."""
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    said = child.status
    if said is not None and limits.other_processes() == [str(child.pid)]:
        cost.add(*child.cost)
        return said
    status = os.waitstatus_to_exitcode(cost.bury(child.pid))
    bury_all(cost)
    if said is not None:
        return said
    return status if status >= 0 else 128 - status


def bury_all(cost: Cost) -> None:
    with suppress(ChildProcessError):
        while True:
            cost.bury(-1)
