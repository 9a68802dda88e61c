"""`dabhand decisions`: what is remembered from review."""

from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, WrongUsage, replying

FIELDS: dict[str, Any] = {"decisions": []}

_SHORT = 8

commands = typer.Typer(help="What was decided in review, and labels.", no_args_is_help=True)


@commands.command("list")
def list_decisions(as_json: AsJson = False) -> None:
    """List the decisions and labels that are remembered, the latest first."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        reply.fields["decisions"] = made = client.get("/decisions")
        lines = (f"{one['id'][:_SHORT]}  {one['at'][:10]}  {one['words']}" for one in made)
        reply.say("\n".join(lines) or "Nothing has been decided.")


@commands.command()
def undo(
    ids: Annotated[list[str], typer.Argument(help="As `dabhand decisions list` shows them.")],
    as_json: AsJson = False,
) -> None:
    """Forget decisions or labels. Reports that were made already stay as they are."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        known = {key: d for d in client.get("/decisions") for key in (d["id"], d["id"][:_SHORT])}
        if unknown := [id for id in ids if id not in known]:
            raise WrongUsage(f"There is no decision '{unknown[0]}'. See `dabhand decisions list`.")
        for id in dict.fromkeys(known[id]["id"] for id in ids):
            reply.say(f"Undone: {client.request('DELETE', f'/decisions/{id}').json()['words']}")
        reply.fields["decisions"] = client.get("/decisions")
