from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying
from dabhand.cli.skills.library import Name, agrees, no_fault_of_usage, route_of
from dabhand.cli.skills.lines import plain
from dabhand.cli.transfer import save

EXPORT_FIELDS: dict[str, Any] = {"skill": None, "file": None}
REMOVE_FIELDS: dict[str, Any] = {"removed": None}


def export(
    name: Name,
    out: Annotated[Path, typer.Option(help="A folder, or a name that ends in .zip.")] = Path(),
    as_json: AsJson = False,
) -> None:
    """Save a skill as a zip that keeps to the standard."""
    with replying(as_json, EXPORT_FIELDS) as reply, connected(reply) as client:
        route = route_of(name)
        with no_fault_of_usage():
            reply.fields["skill"] = called = client.get(route)["name"]
            content = client.request("GET", f"{route}/export").content
        is_a_file = out.suffix.lower() in (".zip", ".skill") and not out.is_dir()
        reply.fields["file"] = saved = save(content, out if is_a_file else out / f"{called}.zip")
        reply.say(f"Saved {saved}")


def remove(name: Name, as_json: AsJson = False) -> None:
    """Remove an imported skill, with all its versions and grants."""
    with replying(as_json, REMOVE_FIELDS) as reply, connected(reply) as client:
        detail = client.get(route := route_of(name))
        called = plain(detail["name"])
        if detail["imported"] and not agrees(reply, f"Remove {called}, and all its versions?"):
            reply.fail("It was not removed.")
            return
        with no_fault_of_usage():
            client.request("DELETE", route)
        reply.fields["removed"] = detail["name"]
        reply.say(f"Removed {called}.")
