"""`dabhand schedules`: workflows that run by themselves."""

import time
from typing import Annotated, Any

import typer

from dabhand.cli import run as running
from dabhand.cli.client import Client, connected
from dabhand.cli.questions import Json
from dabhand.cli.reply import AsJson, Reply, WrongUsage, replying
from dabhand.cli.watching import see_through
from dabhand.errors import DabhandError

_ONE: dict[str, Any] = {"schedule": None}
_ALL: dict[str, Any] = {"schedules": []}
FIELDS = {
    **dict.fromkeys(("add", "pause", "resume"), _ONE),
    **dict.fromkeys(("list", "remove"), _ALL),
    "run": running.FIELDS,
}

_SHORT = 8
_STATUSES = {"review": "needs review", "cancelled": "stopped", "waiting": "waiting for you"}

commands = typer.Typer(help="Workflows that run by themselves.", no_args_is_help=True)

Which = Annotated[str, typer.Argument(metavar="SCHEDULE", help="Its name or id.")]


@commands.command()
def add(
    skill: Annotated[str, typer.Argument(help="A published skill that has a workflow.")],
    every: Annotated[str | None, typer.Option(help="day, weekday, week or month.")] = None,
    on: Annotated[str | None, typer.Option(help="monday to sunday; 1 to 31, or last.")] = None,
    at: Annotated[str | None, typer.Option(help="Such as 17:30. 09:00 if left out.")] = None,
    cron: Annotated[str | None, typer.Option(help="Five fields, in place of --every.")] = None,
    time_zone: Annotated[str, typer.Option(help="The server's if left out.")] = "",
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", metavar="NAME=VALUE", help="Such as month='last month'."),
    ] = None,
    folder: Annotated[str, typer.Option(help="The drive folder for its results.")] = "",
    name: Annotated[str, typer.Option(help="The skill's title if left out.")] = "",
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Read by rule, even if a model is connected.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add a schedule. It runs while `dabhand serve` does."""
    with replying(as_json, _ONE) as reply:
        given = dict(running.pair(one, "--input") for one in inputs or [])
        when = {"every": every, "on": on, "at": at, "cron": cron, "time_zone": time_zone}
        what = {"skill": skill, "inputs": given, "use_model": not no_model}
        with connected(reply) as client:
            _show(reply, client.post("/schedules", name=name, folder=folder, **when, **what))


@commands.command("list")
def list_schedules(as_json: AsJson = False) -> None:
    """List the schedules, with their next and last runs."""
    with replying(as_json, _ALL) as reply, connected(reply) as client:
        reply.fields["schedules"] = found = client.get("/schedules")
        none = "There are none. Add one with `dabhand schedules add`."
        reply.say("\n\n".join(map(_in_lines, found)) or none)


@commands.command()
def remove(which: Which, as_json: AsJson = False) -> None:
    """Remove a schedule. Its results stay."""
    with replying(as_json, _ALL) as reply, connected(reply) as client:
        client.request("DELETE", _path(client, which))
        reply.fields["schedules"] = client.get("/schedules")
        reply.say(f"Removed {which}.")


@commands.command()
def pause(which: Which, as_json: AsJson = False) -> None:
    """Pause a schedule. Times that pass meanwhile are not made up."""
    with replying(as_json, _ONE) as reply, connected(reply) as client:
        _show(reply, client.post(f"{_path(client, which)}/pause"))


@commands.command()
def resume(which: Which, as_json: AsJson = False) -> None:
    """Let a paused schedule run again, from its next time."""
    with replying(as_json, _ONE) as reply, connected(reply) as client:
        _show(reply, client.post(f"{_path(client, which)}/resume"))


@commands.command()
def run(which: Which, as_json: AsJson = False) -> None:
    """Run a schedule now, and see it through to the drive."""
    with replying(as_json, running.FIELDS) as reply, connected(reply) as client:
        occasion = client.post(f"{(path := _path(client, which))}/run")
        if not occasion["run"]:
            raise DabhandError(occasion["error"])
        reply.fields["run"] = occasion["run"]
        ended = see_through(client, reply, occasion["run"])
        reply.fields |= {name: ended[name] for name in ("status", "outputs", "review")}
        if not ended["error"]:
            reply.answer(ended["answer"])
        if ended["status"] == "done":
            _see_saved(client, reply, path, occasion)
        else:
            running.say_review(reply, ended)


def _see_saved(client: Client, reply: Reply, path: str, occasion: Json) -> None:
    while occasion["status"] not in ("done", "failed"):
        time.sleep(0.05)
        occasion = next(one for one in client.get(path)["runs"] if one["id"] == occasion["id"])
    reply.fields |= {"status": occasion["status"], "files": occasion["saved"]}
    reply.say("\n".join(f"Saved {file}" for file in occasion["saved"]))
    if occasion["error"]:
        reply.fail(occasion["error"])


def _path(client: Client, which: str) -> str:
    ids = [
        one["id"]
        for one in client.get("/schedules")
        if which.casefold() in (one["id"], one["id"][:_SHORT], one["name"].casefold())
    ]
    if len(ids) != 1:
        fault = "Several schedules are called" if ids else "There is no schedule"
        raise WrongUsage(f"{fault} '{which}'. Give an id from `dabhand schedules list`.")
    return f"/schedules/{ids[0]}"


def _show(reply: Reply, schedule: Json) -> None:
    reply.fields["schedule"] = schedule
    reply.say(_in_lines(schedule))


def _in_lines(schedule: Json) -> str:
    lines = [
        f"{schedule['id'][:_SHORT]}  {schedule['name']}{' (paused)' * schedule['is_paused']}",
        schedule["words"],
        f"Saves to drive/{schedule['folder']}",
    ]
    for coming in schedule["next"]:
        inputs = "".join(f", {name}={value}" for name, value in coming["inputs"].items())
        lines.append(f"Next: {coming['words']}{inputs}")
    for last in schedule["runs"][:1]:
        outcome = _STATUSES.get(last["status"], last["status"]) + ", late" * last["is_late"]
        lines.append(f"Last: {outcome}. {last['error'] or ', '.join(last['saved'])}".strip())
    return "\n  ".join(lines)
