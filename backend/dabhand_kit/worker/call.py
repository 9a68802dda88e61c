"""One call: fork, collect the output, hold it to its limits, and leave nothing running."""

import os
import selectors
import signal
import socket
import time
from contextlib import ExitStack, suppress

from dabhand_kit.worker import child, limits
from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.frames import CHUNK_BYTES, HOST_SOCKET, Header, pack, unpack

_CHECK_SECONDS = 0.05
_LAST_WORDS_BYTES = 500


class Call:
    def __init__(self, channel: Channel, job: Header) -> None:
        self._channel = channel
        self._job = job
        self._limits = job["limits"]
        self._last_words = b""
        self.stdout, self.stderr = b"", b""
        self.exit_code = 0
        self.limit: str | None = None

    def run(self) -> None:
        (out, child_out), (err, child_err) = os.pipe(), os.pipe()
        self._kept = {out: bytearray(), err: bytearray()}
        self._err = err
        with socket.socket(socket.AF_UNIX) as requests:
            requests.bind(HOST_SOCKET)
            requests.listen()
            if (pid := os.fork()) == 0:
                self._channel.close()
                requests.close()
                os.close(out)
                os.close(err)
                child.become(self._job, child_out, child_err)
            os.close(child_out)
            os.close(child_err)
            self._watch(pid, requests)
        self.exit_code = _end_everything(pid)
        for pipe in self._kept:
            while self._collect(pipe):
                pass
            os.close(pipe)
        self._conclude(self._kept[out], self._kept[err])

    def _watch(self, pid: int, requests: socket.socket) -> None:
        """Return when the code has ended or met a limit."""
        deadline = time.monotonic() + self._job["seconds"]
        next_check = time.monotonic() + _CHECK_SECONDS
        with ExitStack() as stack:
            ended = _wakeups(stack)
            events = stack.enter_context(selectors.DefaultSelector())
            for source in (*self._kept, requests.fileno(), ended.fileno()):
                events.register(source, selectors.EVENT_READ)
            while not self.limit and not _has_ended(pid):
                for key, _ in events.select(_CHECK_SECONDS):
                    if key.fd == requests.fileno():
                        self._relay(requests)
                    elif key.fd == ended.fileno():
                        ended.recv(4096)
                    elif not self._collect(key.fd):
                        events.unregister(key.fd)
                if (now := time.monotonic()) > deadline:
                    self.limit = "time"
                elif now > next_check:
                    self.limit = limits.exceeded(self._limits)
                    next_check = time.monotonic() + _CHECK_SECONDS

    def _collect(self, pipe: int) -> bool:
        """Keep one byte past the limit, as a sign that there was more."""
        piece = os.read(pipe, CHUNK_BYTES)
        kept = self._kept[pipe]
        kept += piece[: self._limits["output_bytes"] + 1 - len(kept)]
        if pipe == self._err:
            self._last_words = (self._last_words + piece)[-_LAST_WORDS_BYTES:]
        return bool(piece)

    def _relay(self, requests: socket.socket) -> None:
        connection, _ = requests.accept()
        connection.settimeout(2)
        with connection, suppress(OSError, EOFError, ValueError):
            request, _ = unpack(connection.recv)
            self._channel.send({"op": "request", "request": request})
            connection.sendall(pack(self._channel.receive()[0]))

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


def _has_ended(pid: int) -> bool:
    """Also buries orphans, which would otherwise count as processes until the call ends."""
    while found := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if found.si_pid == pid:
            return True
        os.waitpid(found.si_pid, 0)
    return False


def _end_everything(pid: int) -> int:
    """Kill whatever still runs, and give the code's exit status as a shell would."""
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return status if status >= 0 else 128 - status
