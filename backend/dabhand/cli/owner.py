"""Reaching the one process that owns the home, or becoming it."""

import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import httpx

from dabhand.errors import NeedsOperator
from dabhand.settings import Settings
from dabhand.storage.home import Address, Home

LOOPBACK = "127.0.0.1"
_MOST_WAIT_SECONDS = 900
_WAITING = (
    "Waiting for another command, or a call through `dabhand mcp`, that is using {}, for up to "
    "{} minutes. While `dabhand serve` runs, none has to wait."
)


def reach_or_claim(home: Home, say: Callable[[str], None]) -> Address | None:
    """The running server's address, or None once this process owns the home.

    A command that owns the home does not announce itself, since it may end at any moment.
    Others wait their turn.
    """
    for attempt in range(_MOST_WAIT_SECONDS * 5):
        if home.claim():
            return None
        if address := running_server(home):
            return address
        if attempt == 10:
            say(_WAITING.format(home.folder, _MOST_WAIT_SECONDS // 60))
        time.sleep(0.2)
    raise NeedsOperator(
        f"Another Dabhand still holds {home.folder}. Try again once it has finished, or stop it."
    )


def running_server(home: Home) -> Address | None:
    return address if (address := home.announced()) and _answers(address) else None


def listen(host: str, *ports: int) -> socket.socket:
    """On the first of these ports that is free. Port 0 is any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((str(ip_address(host)), 0), family=family).close()
    except (ValueError, OSError):
        raise NeedsOperator(
            f"'{host}' is not an IP address of this machine. "
            "Give --host one that is, or 0.0.0.0 for all of them."
        ) from None
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family)
        except OSError as error:
            why = os.strerror(error.errno or 0)
            problem = f"Port {port} cannot be used ({why}). Choose another with --port."
        else:
            # asyncio does not set this on a socket that it is handed. Each reply would wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise NeedsOperator(problem)


@contextmanager
def owning(
    settings: Settings, home: Home, *ports: int, host: str = LOOPBACK, is_lasting: bool = False
) -> Iterator[tuple[Address, Callable[[], bool]]]:
    """Serve a home that has been claimed. Yields where, and whether it is still serving."""
    # Late, so that a command that only talks to a running server starts at once.
    from dabhand.app import App
    from dabhand.server import serving

    try:
        with listen(host, *ports) as listener:
            app = App(settings, home, is_lasting)
            with serving(app, listener) as is_serving:
                yield Address(_url(listener), app.token), is_serving
    finally:
        home.release()


def _url(listener: socket.socket) -> str:
    """Where this machine reaches it. No browser opens an address that stands for all of them."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _answers(address: Address) -> bool:
    try:
        return httpx.get(f"{address.url}/api/health", trust_env=False).is_success
    except httpx.HTTPError:
        return False
