import sys
from typing import Annotated, Any
from urllib.parse import quote

import typer

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, replying

FIELDS: dict[str, Any] = {"skill": None, "digest": None, "asks": []}

commands = typer.Typer(help="Look after skills.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The skill's name.")]


@commands.command()
def approve(name: Name, as_json: AsJson = False) -> None:
    """Let a skill, as it is now, have the capabilities that it asks for."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        _approve(client, reply, name)


def _approve(client: Client, reply: Reply, name: str) -> None:
    path = f"/approvals/{quote(name, safe='')}"
    approval = client.get(path)
    reply.fields |= {field: approval[field] for field in FIELDS}
    if not approval["asks"]:
        reply.say(f"{name} asks for nothing that needs approval.")
        return
    reply.say(f"{name}, in {approval['folder']}, asks to:")
    reply.say("\n".join(f"  - {ask}" for ask in approval["asks"]))
    if sys.stdin.isatty() and not reply.as_json and not typer.confirm("Allow this?"):
        reply.fail("It was not approved.")
        return
    client.request("PUT", path, json={"digest": approval["digest"]})
    reply.say("Approved, until any of its files changes.")
    for secret in approval["missing_secrets"]:
        reply.say(f"It still needs a secret. Run: dabhand secrets set {secret}")
