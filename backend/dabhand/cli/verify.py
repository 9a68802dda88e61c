from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import NEEDS_REVIEW, AsJson, WrongUsage, replying
from dabhand.errors import DabhandError
from dabhand.text import well_formed

FIELDS: dict[str, Any] = {"traced": [], "untraced": []}

_MOST_LISTED = 50
_WHY = {"typed": "It was typed by the model.", "code": "It came from code, and was not checked."}


def verify(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The file to check.")],
    run: Annotated[
        str | None, typer.Option(help="The run that made it, for a format such as CSV.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that each figure in a file is still the one that was handed over."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        asked = {"name": well_formed(file.name)} | ({"run": run} if run else {})
        try:
            found = client.request(
                "POST", "/verify", params=asked, content=file.read_bytes()
            ).json()
        except WrongUsage as error:  # A file that cannot be read is no fault in the command.
            raise DabhandError(str(error)) from None
        reply.fields |= found
        reply.say(found["message"])
        untraced = found["untraced"] if found["known"] else []
        for one in untraced[:_MOST_LISTED]:
            why = one["reason"] or _WHY[one["why"]]
            reply.say(f"  {one['text']} ({one['place']}: “{one['context']}”). {why}")
        if len(untraced) > _MOST_LISTED:
            reply.say(f"  And {len(untraced) - _MOST_LISTED:,} more, which --json lists.")
        for note in (*found["decisions"], *found["caveats"]):
            reply.say(note)
        if found["untraced"]:
            reply.status = NEEDS_REVIEW
