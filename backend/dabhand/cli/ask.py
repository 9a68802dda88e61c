import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying
from dabhand.cli.run import Files, Out, conclude
from dabhand.cli.transfer import upload
from dabhand.cli.watching import see_through

FIELDS: dict[str, Any] = {"answer": None, "run": None, "files": [], "review": []}

_HOW = "Set DABHAND_MODEL and DABHAND_MODEL_KEY, or choose one on the page."


def ask(
    text: Annotated[str, typer.Argument(help="What to ask.")],
    files: Files = None,
    out: Out = Path(),
    as_json: AsJson = False,
) -> None:
    """Ask the agent one thing, in a new conversation."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        conversation = client.new_conversation()
        upload(client, conversation, files or [])
        reply.fields["run"] = started = client.post(f"{conversation}/messages", text=text)["run"]
        ended = see_through(client, reply, started)
        reply.fields |= {"answer": ended["answer"], "review": ended["review"]}
        if lack := lack_of_model(ended, files or []):
            reply.fail(lack)
        else:
            conclude(client, reply, ended, out)


def lack_of_model(ended: dict[str, Any], files: list[Path]) -> str | None:
    if form := ended["outputs"].get("form"):
        return f"Connect a model to chat, or run the skill yourself: {_command_for(form, files)}"
    return f"Connect a model first. {_HOW}" if ended["outputs"].get("needs_model") else None


def _command_for(form: dict[str, Any], files: list[Path]) -> str:
    words = ["dabhand", "run", form["skill"]]
    for file in files:
        words += ["--files", str(file)]
    for field in form["fields"]:
        if field["value"] is not None or not field["optional"]:
            words += ["--input", f"{field['name']}={field['value'] or field['type'].upper()}"]
    return shlex.join(words)
