from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, Reply, replying
from dabhand.errors import BadInput
from dabhand.wording import shortened

FIELDS: dict[str, Any] = {"tools": [], "problems": []}

commands = typer.Typer(help="List tools, and add your own.", no_args_is_help=True)


@commands.command("list")
def list_tools(as_json: AsJson = False) -> None:
    """List every tool with its permissions, and what keeps any from being used."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        reply.fields["problems"] = problems = [
            {"file": added["file"] or added["name"], **fault}
            for added in client.get("/added-tools")["added"]
            for fault in added["faults"]
        ]
        reply.fields["tools"] = tools = client.get("/tools?off=true")
        for tool in tools:
            origin = tool["origin"]["name"] or "built in"
            reply.say(f"{tool['name']} ({origin}) {' '.join(tool['permissions'])}".rstrip())
            summary = shortened(tool["description"].partition("\n")[0], 100)
            reply.say(f"    Off. {tool['off']}" if tool["off"] else summary and f"    {summary}")
        for one in problems:
            line = f", line {one['line']}" if one["line"] else ""
            reply.say(f"! {one['file']}{line}: {one['message']}")


@commands.command()
def add(
    file: Annotated[Path, typer.Argument(help="A Python module, or an endpoint in YAML or JSON.")],
    as_json: AsJson = False,
) -> None:
    """Add a copy of a file, as the page does, and so approve its permissions."""
    from dabhand.registry.folder import addition_at

    with replying(as_json, FIELDS) as reply:
        read = addition_at(file)
        if read.faults:
            reply.fields["problems"] = [{"file": file.name, **dict(one)} for one in read.faults]
            raise BadInput("\n".join(fault.at(file) for fault in read.faults))
        kind, body = "python", {"source": read.source}
        if read.endpoint:
            kind, body = "http", read.endpoint.model_dump(mode="json", exclude_unset=True)
        with connected(reply) as client:
            path = f"/added-tools/{kind}/{quote(read.name, safe='')}"
            _tell(reply, client.request("PUT", path, json=body).json()["tools"])


@commands.command()
def remove(
    name: Annotated[str, typer.Argument(help="The name under which it was added.")],
    as_json: AsJson = False,
) -> None:
    """Remove what was added by `add` or on the page."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        client.request("DELETE", f"/added-tools/{quote(name, safe='')}")
        reply.say(f"Removed {name}.")


def _tell(reply: Reply, tools: list[dict[str, Any]]) -> None:
    reply.fields["tools"] = tools
    for tool in tools:
        reply.say(f"Added {tool['name']}. It {'may:' if tool['may'] else 'needs no permissions.'}")
        reply.say("\n".join(f"  {line}" for line in [*tool["may"], tool["off"]] if line))
