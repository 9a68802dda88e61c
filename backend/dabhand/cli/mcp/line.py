"""The line to the home's server. A client stays for hours, and servers come and go meanwhile."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from dabhand.cli.client import Client, talking_to
from dabhand.cli.owner import running_server
from dabhand.errors import DabhandError, NeedsOperator
from dabhand.storage.home import Address, Home

_IDLE_SECONDS = 120
_PATIENCE_SECONDS = 20


class Line:
    """With no server it starts one, and ends that as soon as it is idle and the home is wanted."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._lock = threading.Lock()
        self._host: subprocess.Popen[bytes] | None = None
        self._hosted: Address | None = None
        self._users = 0
        self._last_used = 0.0
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._give_way, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._dismiss()

    @property
    def page(self) -> str | None:
        """Where a person can go, if a server is running. It holds no token."""
        address = self._home.announced()
        return address.url if address else None

    @contextmanager
    def client(self) -> Iterator[Client]:
        with self._lock:
            if self._host and self._host.poll() is not None:
                self._dismiss()
            address = self._hosted or self._reach()
            self._users += 1
        try:
            with talking_to(address) as client:
                yield client
        finally:
            with self._lock:
                self._users -= 1
                self._last_used = time.monotonic()

    def _reach(self) -> Address:
        while not (address := running_server(self._home)):
            if self._closed.is_set():
                raise NeedsOperator("The client has gone.")
            command = [sys.executable, "-P", "-m", "dabhand.cli.mcp.host"]
            self._host = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self._host.stdout
            line = self._host.stdout.readline()
            said = json.loads(line) if line else {"error": "Dabhand could not start."}
            if "url" in said:
                self._hosted = Address(**said)
                return self._hosted
            self._dismiss()
            if "error" in said:
                raise NeedsOperator(said["error"])
        return address

    def _give_way(self) -> None:
        while not self._closed.wait(0.2):
            with self._lock:
                is_idle = time.monotonic() - self._last_used > _IDLE_SECONDS
                is_due = self._hosted and not self._users and (is_idle or self._home.is_wanted())
                if is_due and not self._is_working():
                    self._dismiss()

    def _is_working(self) -> bool:
        assert self._hosted
        with suppress(DabhandError), talking_to(self._hosted) as client:
            return any(run["status"] != "waiting" for run in client.get("/runs"))
        return False

    def _dismiss(self) -> None:
        host, self._host, self._hosted = self._host, None, None
        if host and host.stdin:
            host.stdin.close()
            try:
                host.wait(_PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                host.kill()
