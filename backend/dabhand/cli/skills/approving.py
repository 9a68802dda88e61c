from enum import StrEnum
from typing import Annotated, Any
from urllib.parse import quote

import typer
from pydantic import ValidationError

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, WrongUsage, replying
from dabhand.cli.skills.library import Json, Name, agrees, route_of
from dabhand.cli.skills.lines import plain, say_review, section
from dabhand.cli.skills.showing import lacking_of, say_heading
from dabhand.errors import explain, suggest

FIELDS: dict[str, Any] = {"skill": None, "digest": None, "asks": []}


class Allowance(StrEnum):
    RUNTIME = "runtime"
    IMAGE = "image"
    ALWAYS_APPLY = "always-apply"
    COMMANDS = "commands"


def _grant(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=f"{help} May be repeated.")


def approve(
    name: Name,
    hosts: Annotated[list[str] | None, _grant("--host", "HOST", "Let it connect there.")] = None,
    secrets: Annotated[list[str] | None, _grant("--secret", "NAME", "Let it use that.")] = None,
    read: Annotated[list[str] | None, _grant("--read", "FOLDER", "On the drive.")] = None,
    write: Annotated[list[str] | None, _grant("--write", "FOLDER", "On the drive.")] = None,
    tools: Annotated[list[str] | None, _grant("--tool", "NAME", "For its workflow.")] = None,
    allow: Annotated[list[Allowance] | None, typer.Option(help="May be repeated.")] = None,
    as_json: AsJson = False,
) -> None:
    """Approve a skill as it is now. An imported one is granted only what the options name."""
    drive = {"read": read or [], "write": write or []}
    capabilities = {"network": hosts or [], "secrets": secrets or [], "drive": drive}
    switches = {one.name.lower(): True for one in allow or []}
    grants = {"capabilities": capabilities, "tools": tools or [], **switches}
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        if _is_imported(client, name):
            _publish(client, reply, route_of(name), grants)
        elif hosts or secrets or read or write or tools or allow:
            raise WrongUsage(
                f"{name} was not imported, so it gets what its SKILL.md declares. "
                "Leave out the options."
            )
        else:
            _approve_in_folder(client, reply, name)


def _is_imported(client: Client, name: str) -> bool:
    """A skill in the user's folder keeps its bare name."""
    sources = {one["source"] for one in client.get("/library/skills") if one["name"] == name}
    if not sources:
        client.get(route_of(name))  # Unless it is `source:name`, this says what may be meant.
    strangers = {"imported", "attached"}
    return name.rpartition(":")[0] in strangers or bool(
        sources & strangers and "folder" not in sources
    )


def _approve_in_folder(client: Client, reply: Reply, name: str) -> None:
    path = f"/approvals/{quote(name.removeprefix('folder:'), safe='')}"
    approval = client.get(path)
    reply.fields |= {field: approval[field] for field in FIELDS}
    if not approval["asks"]:
        reply.say(f"{name} asks for nothing that needs approval.")
        return
    reply.say(f"{name}, in {approval['folder']}, asks to:")
    reply.say("\n".join(f"  - {ask}" for ask in approval["asks"]))
    if not agrees(reply, "Allow this?"):
        reply.fail("It was not approved.")
        return
    client.request("PUT", path, json={"digest": approval["digest"]})
    reply.say("Approved, until any of its files changes.")
    _say_missing(reply, approval["missing_secrets"])


def _publish(client: Client, reply: Reply, route: str, grants: Json) -> None:
    detail = client.get(route)
    imported = detail["imported"]
    asks = _in_words(grants, imported["proposals"])
    reply.fields |= {"skill": detail["name"], "digest": imported["digest"], "asks": asks}
    reply.fields |= {field: imported[field] for field in ("findings", "packages", "proposals")}
    say_heading(reply, detail)
    say_review(reply, imported, lacking_of(client, route))
    section(reply, "It will be allowed to:", asks or ["Use a conversation's files, and no more"])
    had = (one["words"] for one in imported["proposals"] if one["granted"] or one["granted_before"])
    section(reply, "It will no longer be allowed to:", (one for one in had if one not in asks))
    if not agrees(reply, "\nApprove it?"):
        reply.fail("It was not approved.")
        return
    body = {"digest": imported["digest"], "grants": grants}
    now = client.request("PUT", f"{route}/approval", json=body).json()["imported"]
    reply.fields["proposals"] = now["proposals"]
    reply.say(f"\nApproved and published version {now['number']} of {plain(detail['name'])}.")
    granted = now["grants"]["capabilities"]["secrets"]
    _say_missing(reply, [name for name in now["missing_secrets"] if name in granted])
    if (granted or grants["capabilities"]["network"]) and not grants.get("commands"):
        reply.say(
            "Only its own scripts get these. If its instructions have the agent run commands "
            "such as curl, approve it again with --allow commands too."
        )


def _in_words(grants: Json, proposals: list[Json]) -> list[str]:
    # Late, since it would make every command slower to start.
    from dabhand.skills.capabilities import Capabilities

    try:
        words = Capabilities.model_validate(grants["capabilities"]).in_words()
    except ValidationError as error:
        raise WrongUsage(f"{explain({**one, 'loc': ()} for one in error.errors())}.") from None
    tools = {one["target"]: one["words"] for one in proposals if one["kind"] == "tool"}
    for name in grants["tools"]:
        if name not in tools:
            raise WrongUsage(f"This skill has no use for --tool {name}. {suggest(name, tools)}")
        words.append(tools[name])
    proposed = {one["kind"]: one["words"] for one in proposals}
    proposed.setdefault("commands", "Let the agent's commands for this skill have the same")
    for allowance in Allowance:
        if grants.get(kind := allowance.name.lower()):
            if kind not in proposed:
                raise WrongUsage(f"This skill has no use for --allow {allowance}. Leave it out.")
            words.append(proposed[kind])
    return words


def _say_missing(reply: Reply, secrets: list[str]) -> None:
    for secret in secrets:
        reply.say(f"It still needs a secret. Run: dabhand secrets set {secret}")
