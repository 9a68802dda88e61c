"""`dabhand runs save`: turning a finished chat into a draft skill."""

from collections.abc import Iterator
from typing import Annotated, Any
from urllib.parse import quote

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying

FIELDS: dict[str, Any] = {
    "name": None,
    "reproduced": False,
    **{key: [] for key in ("inputs", "kept", "dropped", "left_out", "warnings", "differences")},
}

_LISTS = {
    "kept": "Steps kept",
    "dropped": "Steps dropped",
    "left_out": "Left out, as it may be true of that month only (--keep puts one back)",
    "warnings": "To check before publishing",
}


def save(
    run: Annotated[str, typer.Argument(help="That of a chat's finished reply.")],
    name: Annotated[str | None, typer.Option(help="For the skill.")] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="SENTENCE", help="One that would be left out. May be repeated."),
    ] = None,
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
        if saved["reproduced"]:
            reply.say(f"Saved the draft {saved['name']}. {saved['check']}")
            reply.say(f"Publish it with: dabhand skills publish {saved['name']}")
        else:
            said = [f"Saved the draft {saved['name']}.", saved["check"], *saved["differences"]]
            reply.fail(" ".join(said))


def _lines(saved: dict[str, Any]) -> Iterator[str]:
    yield f"Inputs: {', '.join(one['name'] for one in saved['inputs']) or 'none'}"
    for key, heading in _LISTS.items():
        if saved[key]:
            yield from (f"{heading}:", *(f"  {line}" for line in saved[key]))
    yield ""
