"""Starting `dabhand` from a process that has already imported it, which saves seconds each time.

What starts is a real process on the command's own entry point, and can be killed as one. A test
of what the environment or the installation does to Dabhand starts the installed command instead.
"""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache

_MOST_BYTES = 1 << 17
_IMPORTED = (
    *("dabhand.cli", "dabhand.server", "dabhand.agent.graph"),
    *("dabhand.mcp_servers.client.session", "dabhand.models.wires.openai", "openai.resources.chat"),
)


class Forked:
    """As much of `subprocess.Popen` as the tests use. The streams are open files."""

    def __init__(self, words, *, env, cwd, stdin, stdout, stderr):
        ours, theirs = socket.socketpair()
        order = json.dumps({"words": list(map(str, words)), "env": env, "cwd": str(cwd)})
        with theirs:
            streams = [one.fileno() for one in (theirs, stdin, stdout, stderr)]
            socket.send_fds(_orders(), [order.encode()], streams)
        self._line, self._news = ours, ours.makefile()
        self.pid, self.returncode = int(self._news.readline()), None

    def terminate(self):
        self._signal(signal.SIGTERM)

    def kill(self):
        self._signal(signal.SIGKILL)

    def wait(self, timeout=None):
        if self.returncode is None:
            self._line.settimeout(timeout)
            with self._line, self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def _signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


@cache
def _orders():
    """The parent ends when this closes, which is when the tests do."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        _orders.parent = subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs)
    return ours


def _serve():
    import gc

    from dabhand.models.providers import ignore_foreign_settings

    gc.disable()
    ignore_foreign_settings()
    for module in _IMPORTED:
        __import__(module)
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    orders = socket.socket(fileno=os.dup(0))
    while (received := socket.recv_fds(orders, _MOST_BYTES, 4))[0]:
        order, (line, *streams) = json.loads(received[0]), received[1]
        if os.fork() == 0:
            orders.close()
            _watch(order, line, streams)
        for descriptor in (line, *streams):
            os.close(descriptor)


def _watch(order, line, streams):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if (pid := os.fork()) == 0:
        os.close(line)
        _become(order, streams)
    for descriptor in streams:
        os.close(descriptor)
    with suppress(OSError):
        os.write(line, b"%d\n" % pid)
        os.write(line, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def _become(order, streams):
    """It leaves by `SystemExit`, so that the interpreter ends as the command's would."""
    from dabhand.cli import main

    for standard, descriptor in enumerate(streams):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    sys.stdout = os.fdopen(1, "w", closefd=False)  # The old one remembers that it could seek.
    os.chdir(order["cwd"])
    os.environ.clear()
    os.environ.update(order["env"])
    sys.argv = order["words"]
    main()
    sys.exit()


if __name__ == "__main__":
    _serve()
