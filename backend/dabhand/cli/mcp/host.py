"""A server for `dabhand mcp`, where none is running. It ends when its input does.

It is a process of its own, so that an idle client costs little and holds no home.
"""

import json
import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict

from dabhand.cli.owner import owning, reach_or_claim
from dabhand.errors import DabhandError
from dabhand.settings import load_settings
from dabhand.storage.home import Home


def main() -> None:
    """It prints one line: its address, an error, or `{}` if a server has started meanwhile."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _end)
    threading.Thread(target=_watch_input, daemon=True).start()
    try:
        settings = load_settings()
        home = Home(settings.home)
        if reach_or_claim(home, logging.getLogger(__name__).warning):
            _tell({})
            return
        with owning(settings, home, 0) as (address, is_serving):
            _tell(asdict(address))
            while is_serving():
                time.sleep(0.5)
    except DabhandError as error:
        _tell({"error": str(error)})


def _end(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second must not cut short the tidying up.
    sys.exit()


def _watch_input() -> None:
    os.read(sys.stdin.fileno(), 1)  # Nothing is ever written to it.
    os.kill(os.getpid(), signal.SIGTERM)


def _tell(fields: dict[str, str]) -> None:
    with suppress(BrokenPipeError):
        print(json.dumps(fields), flush=True)


if __name__ == "__main__":
    main()
