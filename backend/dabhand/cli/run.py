from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import Client, connected
from dabhand.cli.reply import AsJson, Reply, WrongUsage, replying
from dabhand.cli.transfer import download, upload
from dabhand.cli.watching import see_through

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
        given = dict(pair(one, "--input") for one in inputs or [])
        with connected(reply) as client:
            conversation = client.new_conversation()
            upload(client, conversation, files or [])
            form = {"skill": skill, "inputs": given, "use_model": not no_model}
            finish(client, reply, client.post(f"{conversation}/workflows", **form)["run"], out)


def demo(out: Out = Path(), as_json: AsJson = False) -> None:
    """Make the monthly report from the sample files, with no model."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        conversation = client.new_conversation()
        sample = client.post(f"{conversation}/samples/{_DEMO_SKILL}")
        form = {"skill": _DEMO_SKILL, "inputs": sample["inputs"], "use_model": False}
        finish(client, reply, client.post(f"{conversation}/workflows", **form)["run"], out)


def finish(client: Client, reply: Reply, run: str, out: Path) -> dict[str, Any]:
    reply.fields["run"] = run
    ended = see_through(client, reply, run)
    reply.fields |= {name: ended[name] for name in ("status", "outputs", "review")}
    conclude(client, reply, ended, out)
    return ended


def conclude(client: Client, reply: Reply, ended: dict[str, Any], out: Path) -> None:
    if not ended["error"]:
        reply.answer(ended["answer"])
    reply.fields["files"] = hand_on(client, reply, ended, out)


def hand_on(client: Client, reply: Reply, ended: dict[str, Any], out: Path) -> list[str]:
    """Save a run's files, and say what needs review."""
    saved = download(client, ended["id"], out)
    say_review(reply, ended)
    for file in saved:
        reply.say(f"Saved {file}")
    return saved


def say_review(reply: Reply, ended: dict[str, Any]) -> None:
    for reason in dict.fromkeys(item["reason"] for item in ended["review"]):
        reply.say(f"Needs review: {reason}")
    if ended["review"] and ended["status"] != "waiting" and ended["kind"] != "replay":
        reply.step(f"To decide and go on: dabhand review {ended['id']}")


def pair(text: str, option: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise WrongUsage(f"Write {option} as NAME=VALUE, and not '{text}'.")
    return name.strip(), value
