import shutil
from typing import Any

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, replying
from dabhand.cli.skills.library import Json, Name, route_of
from dabhand.cli.skills.lines import plain, say_lacking, say_review, section
from dabhand.errors import DabhandError
from dabhand.wording import counted

LIST_FIELDS: dict[str, Any] = {"skills": []}
SHOW_FIELDS: dict[str, Any] = {
    **dict.fromkeys(("name", "description", "source", "state", "licence", "imported", "lacking")),
    "files": [],
    "warnings": [],
}

_MOST_FILES = 40
_LEAST_WIDTH = 30


def list_skills(as_json: AsJson = False) -> None:
    """List every skill: bundled, in your folder, in attached folders, and in the Library."""
    with replying(as_json, LIST_FIELDS) as reply, connected(reply) as client:
        reply.fields["skills"] = skills = client.get("/library/skills")
        rows = [(plain(one["key"]), one["source"], _state(one)) for one in skills]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        room = max(shutil.get_terminal_size((160, 0)).columns - sum(widths) - 6, _LEAST_WIDTH)
        for row, skill in zip(rows, skills, strict=True):
            cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
            reply.say("  ".join([*cells, plain(skill["description"], room)]))


def show(name: Name, as_json: AsJson = False) -> None:
    """Show a skill: its files, findings and grants, and what an update would change."""
    with replying(as_json, SHOW_FIELDS) as reply, connected(reply) as client:
        detail = client.get(route := route_of(name))
        reply.fields |= detail | {"lacking": (lacking := lacking_of(client, route))}
        say_heading(reply, detail)
        section(reply, "Instructions:", detail["instructions"].splitlines())
        files = [one["path"] + " (may be run)" * one["executable"] for one in detail["files"]]
        if (more := len(files) - _MOST_FILES) > 0:
            files[_MOST_FILES:] = [f"And {more:,} more, which --json lists."]
        section(reply, "Files:", files)
        section(reply, "Warnings:", detail["warnings"])
        if not (imported := detail["imported"]):
            say_lacking(reply, lacking)
            return
        say_review(reply, imported, lacking)
        if imported["changes"] and imported["grants"] is None:
            _say_changes(reply, imported["changes"])


def lacking_of(client: Client, route: str) -> Json:
    """It takes a sandbox, and the rest is worth showing without one."""
    try:
        lacking: Json = client.get(f"{route}/lacking")
    except DabhandError as error:
        return {"programs": [], "mcp_servers": [], "tools": [], "notes": [str(error)]}
    return lacking


def say_heading(reply: Reply, detail: Json) -> None:
    origin, imported, licence = detail["origin"], detail["imported"], detail["licence"]
    facts = {
        "From": _place_of(origin) if origin else detail["folder"] or "Dabhand",
        "First called": detail["original_name"],
        "Author": detail["author"],
        "Licence": licence["name"] if licence else "none stated",
        "Version": imported and f"{imported['number']}, with the hash {imported['digest'][:12]}",
    }
    reply.say(plain(f"{detail['name']} ({_state(detail)})"))
    reply.say(plain(detail["description"], 10_000))
    reply.say("\n".join(plain(f"{label}: {fact}") for label, fact in facts.items() if fact))
    if imported and imported["changes"] and imported["grants"] is None:
        changed = counted(len(imported["changes"]["files"]), "file")
        reply.say(f"Changed since version {imported['changes']['since']}: {changed}")


def _place_of(origin: Json) -> str:
    is_attached = origin["kind"] == "folder"
    return (
        f"{origin['path']}, in the attached folder {origin['name']}"
        if is_attached
        else str(origin["name"])
    )


def _state(entry: Json) -> str:
    waits = ", update waiting" * entry["has_update"]
    return f"{entry['state']}{waits}{', high finding' * (entry['gravest'] == 'high')}"


def _say_changes(reply: Reply, changes: Json) -> None:
    for file in changes["files"]:
        title = f"{file['kind'].capitalize()}: {file['path']}"
        section(reply, title, file["diff"] or [file["note"] or "It is empty."])
    section(reply, "Packages added:", changes["packages_added"])
    section(reply, "Packages removed:", changes["packages_removed"])
