"""`dabhand runs save`: turning a finished chat into a draft skill."""

from collections.abc import Iterator
from typing import Annotated, Any
from urllib.parse import quote

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying
from dabhand.cli.skills.library import route_of
from dabhand.errors import DabhandError

_LISTS = {
    "kept": "Steps kept",
    "dropped": "Steps dropped",
    "left_out": "Left out, as it may be true of that month only (--keep puts one back)",
    "repeated": "Said each time, with that month's figures",
    "warnings": "To check before publishing",
}
FIELDS: dict[str, Any] = {
    "name": None,
    "reproduced": False,
    "published": False,
    **{key: [] for key in ("inputs", *_LISTS, "differences")},
}


def save(
    run: Annotated[str, typer.Argument(help="That of a chat's finished reply.")],
    name: Annotated[str | None, typer.Option(help="For the skill.")] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="SENTENCE", help="One that would be left out. May be repeated."),
    ] = None,
    publish: Annotated[bool, typer.Option("--publish", help="If it passes its check.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it would be.")] = False,
    as_json: AsJson = False,
) -> None:
    """Save a chat as a workflow, in a draft skill, and check that it gives the same figures."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        path = f"/runs/{quote(run, safe='')}/workflow"
        saved = client.get(path) if dry_run else client.post(path, name=name, keep=keep or [])
        reply.fields |= saved
        reply.say("\n".join(_lines(saved)))
        if dry_run:
            return
        said = f"Saved the draft {saved['name']}. {saved['check']}"
        if not saved["reproduced"]:
            raise DabhandError(" ".join([said, *saved["differences"]]))
        reply.say(said)
        if not publish:
            reply.say("Publish it in the Library, to run it for another month.")
            return
        tried = client.post(f"{route_of(saved['key'])}/publication", digest=saved["digest"])
        if tried["outcome"] != "published":
            raise DabhandError("It failed its test the second time, so it was not published.")
        reply.fields["published"] = True
        reply.say(f"Published. Run it with: dabhand run {saved['name']}")


def _lines(saved: dict[str, Any]) -> Iterator[str]:
    yield f"Inputs: {', '.join(one['name'] for one in saved['inputs']) or 'none'}"
    for key, heading in _LISTS.items():
        if saved[key]:
            yield from (f"{heading}:", *(f"  {line}" for line in saved[key]))
    yield ""
