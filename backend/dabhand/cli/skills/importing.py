import shlex
from typing import Annotated, Any, Literal

import httpx
import typer

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, WrongUsage, replying
from dabhand.cli.skills.library import Json, no_fault_of_usage
from dabhand.cli.skills.lines import of_findings, plain, say_refused, section, tally
from dabhand.cli.skills.picking import picks
from dabhand.cli.skills.progress import showing_progress
from dabhand.cli.skills.source import Source, is_pasted
from dabhand.errors import NeedsOperator
from dabhand.wording import counted, listed, visible

FIELDS: dict[str, Any] = {"imported": [], "refused": [], "skipped": [], "notes": []}

_MOST_IN_FULL = 10


def bring_in(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH",
            help="An archive, a folder, a SKILL.md, an address, or an `npx skills add` line.",
        ),
    ],
    names: Annotated[
        list[str] | None,
        typer.Option("--skill", metavar="NAME", help="Take only this one. May be repeated."),
    ] = None,
    approve: Annotated[
        bool, typer.Option("--approve", help="Publish them too, with nothing granted.")
    ] = False,
    on_conflict: Annotated[
        Literal["rename", "replace", "skip"] | None,
        typer.Option(help="For a name that is taken. Replace makes a new version."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Bring skills into the Library. The agent cannot see one until it is approved."""
    with replying(as_json, FIELDS) as reply:
        source = Source.of(_one_line(words))
        with connected(reply) as client, source.offered(client, reply) as offer:
            reply.fields["notes"] = offer["notes"]
            if chosen := picks(reply, offer, names or [], on_conflict):
                reply.fields |= _take(client, offer["id"], chosen, approve)
        _tell(reply, source, approve)
        clashing = {skill["path"] for skill in offer["skills"] if skill["clash"]}
        if not on_conflict and any(one["path"] in clashing for one in reply.fields["refused"]):
            reply.say("For a name that is taken, add --on-conflict rename, replace or skip.")


def _one_line(words: list[str]) -> str:
    if len(words) == 1:
        return words[0]
    if is_pasted(line := shlex.join(words)):
        return line
    if options := [word for word in words if word.startswith("-")]:
        raise WrongUsage(f"No such option: {options[0]}")
    raise WrongUsage("Import one PATH at a time. If it has spaces in it, put it in quotes.")


def _take(client: Client, id: str, chosen: list[Json], approve: bool) -> Json:
    route = f"/library/imports/{id}"
    try:
        with showing_progress(client, route, "Scanning", "skills"), no_fault_of_usage():
            taken: Json = client.post(route, picks=chosen, approve=approve)
    except httpx.TransportError:
        raise NeedsOperator(
            "The server stopped during the import. The skills that it had taken are kept. "
            "For the rest, import again with --on-conflict skip."
        ) from None
    return taken


def _tell(reply: Reply, source: Source, approve: bool) -> None:
    imported, refused, skipped = (reply.fields[key] for key in ("imported", "refused", "skipped"))
    is_brief = len(imported) > _MOST_IN_FULL
    for skill in imported:
        warned = f", {counted(len(skill['warnings']), 'warning')}" * bool(skill["warnings"])
        reply.say(plain(f"{_what_became_of(skill)}: {tally(skill['findings'])}{warned}"))
        lines = [] if is_brief else [*of_findings(skill["findings"]), *skill["warnings"]]
        reply.say("\n".join(f"  {visible(line, 2000)}" for line in lines))
    if skipped:
        reply.say(plain(f"Skipped {listed(skipped)}, since the name is taken."))
    say_refused(reply)
    section(reply, "Notes:", reply.fields["notes"])
    waiting = [skill["name"] for skill in imported if not skill["is_published"]]
    if waiting and approve:
        reply.fail(plain(f"Not published: {listed(waiting)}. The Library says why."))
    elif waiting:
        name = plain(waiting[0]) if len(waiting) == 1 else "NAME"
        reply.say(f"\n{counted(len(waiting), 'skill')} to approve: dabhand skills approve {name}")
    if not imported and refused:
        why = f" {plain(refused[0]['reason'])}" if reply.as_json else ""
        reply.fail(f"Nothing was imported from {plain(source.shown)}.{why}")
    elif not imported and not skipped:
        reply.fail("No skill was picked, so nothing was imported.")


def _what_became_of(skill: Json) -> str:
    name, original = skill["name"], skill["original_name"]
    if skill["is_unchanged"]:
        return f"{name} is unchanged"
    done = "Imported and published" if skill["is_published"] else "Imported"
    if skill["version"] > 1:
        return f"{done} version {skill['version']} of {name}"
    return f"{done} {original} as {name}" if original else f"{done} {name}"
