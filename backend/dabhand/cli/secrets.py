import sys
from typing import Annotated, Any
from urllib.parse import quote

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying
from dabhand.text import decode

FIELDS: dict[str, Any] = {"secrets": []}

commands = typer.Typer(help="Store the secrets that skills declare.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Such as WEATHER_KEY.")]


@commands.command("set")
def store(name: Name, as_json: AsJson = False) -> None:
    """Store a secret. It is typed or piped in, which keeps it out of the shell's history."""
    with replying(as_json, FIELDS) as reply:
        is_typed = sys.stdin.isatty()
        value = (
            typer.prompt(name, hide_input=True, err=True)
            if is_typed
            else decode(sys.stdin.buffer.read())
        )
        with connected(reply) as client:
            client.request("PUT", f"/secrets/{quote(name, safe='')}", json={"value": value})
            reply.fields["secrets"] = client.get("/secrets")
        reply.say(f"Stored {name}.")


@commands.command("list")
def list_names(as_json: AsJson = False) -> None:
    """List the secrets' names."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        reply.fields["secrets"] = names = client.get("/secrets")
        reply.say("\n".join(names) or "There are none. Store one with `dabhand secrets set NAME`.")


@commands.command()
def remove(name: Name, as_json: AsJson = False) -> None:
    """Remove a secret."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        client.request("DELETE", f"/secrets/{quote(name, safe='')}")
        reply.fields["secrets"] = client.get("/secrets")
        reply.say(f"Removed {name}.")
