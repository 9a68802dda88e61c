import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying
from dabhand.cli.run import Files, Out, conclude
from dabhand.cli.transfer import upload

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
        ended = client.see_through(started)
        reply.fields |= {"answer": ended["answer"], "review": ended["review"]}
        if form := ended["outputs"].get("form"):
            command = _command_for(form, files or [])
            reply.fail(f"Connect a model to chat, or run the skill yourself: {command}")
        elif ended["outputs"].get("needs_model"):
            reply.fail(f"Connect a model first. {_HOW}")
        else:
            conclude(client, reply, ended, out)


def _command_for(form: dict[str, Any], files: list[Path]) -> str:
    words = ["dabhand", "run", form["skill"]]
    for file in files:
        words += ["--files", str(file)]
    for field in form["fields"]:
        if field["value"] is not None or not field["optional"]:
            words += ["--input", f"{field['name']}={field['value'] or field['type'].upper()}"]
    return shlex.join(words)
