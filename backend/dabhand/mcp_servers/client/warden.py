"""A program that starts a stdio server, and ends it and its children once Dabhand is gone.

Its one argument is a socket that Dabhand holds the other end of. That gives the command, and
closes however Dabhand ends. The server inherits the standard streams.
"""

import ctypes
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

_GRACE_SECONDS = 0.5
_PR_SET_CHILD_SUBREAPER = 36


def main() -> int:
    lifeline = socket.socket(fileno=int(sys.argv[1])).makefile("rb")
    order = json.loads(lifeline.readline())
    if sys.platform == "linux":
        # A process that leaves the server's group then still falls to this one.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        server = subprocess.Popen(order["words"], env=order["env"], process_group=0)
    except OSError as error:
        print(f"{order['words'][0]}: {error.strerror}", file=sys.stderr)
        return 127
    # Otherwise Dabhand would not see the server close its own ends.
    os.close(0)
    os.close(1)

    def end_with_dabhand() -> None:
        with suppress(OSError):
            os.read(lifeline.fileno(), 1)
        for each in (signal.SIGTERM, signal.SIGKILL):
            threading.Event().wait(_GRACE_SECONDS)
            _signal_group(server.pid, each)

    threading.Thread(target=end_with_dabhand, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: _signal_group(server.pid, signal.SIGKILL))
    while (ended := os.wait())[0] != server.pid:
        pass
    _signal_group(server.pid, signal.SIGKILL)
    _end_orphans()
    status = os.waitstatus_to_exitcode(ended[1])
    return status if status >= 0 else 128 - status


def _signal_group(group: int, number: int) -> None:
    with suppress(OSError):
        os.killpg(group, number)


def _end_orphans() -> None:
    with suppress(OSError):
        while children := Path(f"/proc/self/task/{os.getpid()}/children").read_text().split():
            for child in map(int, children):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


if __name__ == "__main__":
    sys.exit(main())
