from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, WrongUsage, replying
from dabhand.cli.transfer import download, upload

FIELDS: dict[str, Any] = {"run": None, "status": "failed", "outputs": {}, "files": [], "review": []}

_DEMO_SKILL = "bundled:customer-service-monthly-report"

Files = Annotated[
    list[Path] | None,
    typer.Option("--files", exists=True, help="A folder or file to attach. May be repeated."),
]
Out = Annotated[Path, typer.Option(file_okay=False, help="Where to save the files that it makes.")]


def run(
    skill: Annotated[str, typer.Argument(help="A skill that has a workflow.")],
    files: Files = None,
    inputs: Annotated[
        list[str] | None, typer.Option("--input", metavar="NAME=VALUE", help="May be repeated.")
    ] = None,
    out: Out = Path(),
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Read by rule, even if a model is connected.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run a skill's workflow."""
    with replying(as_json, FIELDS) as reply:
        given = dict(map(_pair, inputs or []))
        with connected(reply) as client:
            conversation = client.new_conversation()
            upload(client, conversation, files or [])
            form = {"skill": skill, "inputs": given, "use_model": not no_model}
            _run_workflow(client, reply, conversation, form, out)


def demo(out: Out = Path(), as_json: AsJson = False) -> None:
    """Make the monthly report from the sample files, with no model."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        conversation = client.new_conversation()
        sample = client.post(f"{conversation}/samples/{_DEMO_SKILL}")
        form = {"skill": _DEMO_SKILL, "inputs": sample["inputs"], "use_model": False}
        _run_workflow(client, reply, conversation, form, out)


def _run_workflow(
    client: Client, reply: Reply, conversation: str, form: dict[str, Any], out: Path
) -> None:
    reply.fields["run"] = started = client.post(f"{conversation}/workflows", **form)["run"]
    ended = client.see_through(started)
    reply.fields |= {name: ended[name] for name in ("status", "outputs", "review")}
    conclude(client, reply, ended, out)


def conclude(client: Client, reply: Reply, ended: dict[str, Any], out: Path) -> None:
    """Save a run's files, and say how it came out."""
    reply.fields["files"] = download(client, ended["id"], out)
    if not ended["error"]:
        reply.answer(ended["answer"])
    for reason in dict.fromkeys(item["reason"] for item in ended["review"]):
        reply.say(f"Needs review: {reason}")
    for file in reply.fields["files"]:
        reply.say(f"Saved {file}")


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise WrongUsage(f"Write --input as NAME=VALUE, and not '{text}'.")
    return name.strip(), value
