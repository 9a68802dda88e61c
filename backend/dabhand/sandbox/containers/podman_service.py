"""Podman has no daemon, so where no socket is named Dabhand serves Podman's API for itself."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dabhand.sandbox.protocol import NoSandbox
from dabhand.wording import shortened

_START_SECONDS = 30
# It ends the service when its standard input closes, as that does even if the server is killed.
_KEEPER = """
"$1" system service --time 0 "unix://$2/api.sock" </dev/null 2>"$2/log" &
service=$!
exec 3<&0
(read -r _ <&3; kill "$service") &
wait "$service"
tail -n 1 "$2/log"
rm -r "$2"
"""


class PodmanService:
    def __init__(self) -> None:
        self._keeper: subprocess.Popen[str] | None = None

    def start(self) -> str:
        """Gives its address."""
        if not (program := shutil.which("podman")):
            raise NoSandbox("Podman is not installed, and CONTAINER_HOST names no socket.")
        if sys.platform != "linux":
            return _machines_socket(program)
        self.stop()
        # Not in the home folder, since a socket's path must be short.
        socket = Path(tempfile.mkdtemp(prefix="dabhand-podman-"), "api.sock")
        self._keeper = subprocess.Popen(
            ["/bin/sh", "-c", _KEEPER, "keeper", program, socket.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        deadline = time.monotonic() + _START_SECONDS
        while not socket.exists():
            if self._keeper.poll() is not None or time.monotonic() > deadline:
                raise NoSandbox(f"Podman would not start ({self.stop() or 'no answer'}).")
            time.sleep(0.05)
        return f"unix://{socket}"

    def stop(self) -> str:
        """Gives its last words."""
        keeper, self._keeper = self._keeper, None
        return shortened(keeper.communicate()[0].strip(), 300) if keeper else ""


def _machines_socket(program: str) -> str:
    found = subprocess.run([program, "machine", "inspect"], capture_output=True)
    try:
        return f"unix://{json.loads(found.stdout)[0]['ConnectionInfo']['PodmanSocket']['Path']}"
    except (ValueError, LookupError, TypeError):
        raise NoSandbox("Podman has no machine. Run `podman machine init --now`.") from None
