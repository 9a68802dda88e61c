import logging
import signal
import time
from contextlib import suppress
from typing import Annotated

import typer

from dabhand import bundled
from dabhand.accounts.service import sign_in_link
from dabhand.cli.owner import LOOPBACK, owning, reach_or_claim
from dabhand.cli.reply import AsJson, replying
from dabhand.errors import NeedsOperator
from dabhand.settings import load_settings
from dabhand.storage.home import Home

_USUAL_PORT = 8417

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, help=f"If left out, {_USUAL_PORT} or else any free port."),
]
Host = Annotated[
    str,
    typer.Option(help="The IP address to listen on, or 0.0.0.0 for all. Traffic is not encrypted."),
]


def serve(port: Port = None, host: Host = LOOPBACK, as_json: AsJson = False) -> None:
    """Start the server, and print a link that signs you in."""
    with replying(as_json, {"url": None, "link": None}) as reply:
        logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        settings = load_settings()
        home = Home(settings.home)
        if other := reach_or_claim(home, reply.step):
            link = sign_in_link(other.url, other.token)
            raise NeedsOperator(f"Dabhand is already running on {home.folder}. Open {link}")
        ports = (_USUAL_PORT, 0) if port is None else (port,)
        with (
            owning(settings, home, *ports, host=host, is_lasting=True) as (address, is_serving),
            home.announcing(address),
        ):
            link = sign_in_link(address.url, address.token)
            reply.fields.update(url=address.url, link=link)
            reply.say(f"Dabhand is running. Open this link to sign in:\n\n  {link}\n")
            reply.say(f"Your data is in {home.folder}. Press Ctrl+C to stop.")
            if not bundled.PAGE.is_dir():
                reply.step("The page has not been built. Run `make install` to build it.")
            reply.finish()
            reply.as_json = False  # The one object is out.
            with suppress(KeyboardInterrupt):
                while is_serving():
                    time.sleep(0.5)
