"""How far the server has come, on standard error, which `--json` leaves free too."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import httpx

from dabhand.cli.client import Client
from dabhand.errors import DabhandError

_SECONDS = 0.25


@contextmanager
def showing_progress(client: Client, route: str, doing: str, things: str) -> Iterator[None]:
    is_over = threading.Event()
    watching = (client, route, is_over, doing, things)
    watcher = threading.Thread(target=_watch, args=watching, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()


def _watch(client: Client, route: str, is_over: threading.Event, doing: str, things: str) -> None:
    is_redrawn, shown = sys.stderr.isatty(), ""
    with suppress(DabhandError, httpx.HTTPError):  # It has just ended.
        while not is_over.wait(_SECONDS):
            if not (progress := client.get(route)):
                continue
            line = f"{doing}: {progress['done']:,} of {progress['total']:,} {things}"
            if progress["total"] > 1 and line != shown:
                print(shown := line, end="\r" if is_redrawn else "\n", file=sys.stderr, flush=True)
    if is_redrawn and shown:
        print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
