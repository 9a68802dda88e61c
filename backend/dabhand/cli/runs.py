"""`dabhand runs`: past runs, and answering one that is waiting for a person."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from dabhand.cli import past_runs, saving
from dabhand.cli.client import connected
from dabhand.cli.questions import Json, edited, how_to_answer, in_lines
from dabhand.cli.reply import AsJson, replying
from dabhand.cli.run import FIELDS, Out, finish, pair
from dabhand.errors import DabhandError

commands = typer.Typer(help="Past runs, and those that are waiting for you.", no_args_is_help=True)
commands.command("list")(past_runs.list_runs)
for command in (past_runs.log, past_runs.replay, past_runs.diff, saving.save):
    commands.command()(command)

Run = Annotated[str, typer.Argument(help="As `dabhand runs waiting` lists it.")]
Which = Annotated[
    str | None,
    typer.Option("--question", metavar="ID", help="If it asks several. Else the oldest is meant."),
]


@commands.command()
def waiting(as_json: AsJson = False) -> None:
    """List what runs are asking."""
    with replying(as_json, {"waiting": []}) as reply, connected(reply) as client:
        open = {
            run["id"]: client.get(f"/runs/{run['id']}/questions") for run in client.get("/runs")
        }
        asked = [{"run": run, **question} for run in open for question in open[run]]
        reply.fields["waiting"] = asked
        told = (
            "\n".join([*in_lines(one), how_to_answer(one["run"], one, open[one["run"]])])
            for one in asked
        )
        reply.say("\n\n".join(told) or "No run is waiting.")


@commands.command()
def approve(
    run: Run,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Edit an argument. May be repeated."),
    ] = None,
    which: Which = None,
    out: Out = Path(),
    as_json: AsJson = False,
) -> None:
    """Approve the step that a run is waiting on, and see the run through."""

    def approval(question: Json) -> Json:
        given = dict(pair(change, "--set") for change in changes or [])
        return {"approve": True, "arguments": edited(question, given) if given else None}

    _answer(run, which, approval, out, as_json)


@commands.command()
def reject(
    run: Run,
    why: Annotated[str, typer.Option(help="The agent is told this.")] = "",
    which: Which = None,
    out: Out = Path(),
    as_json: AsJson = False,
) -> None:
    """Reject the step that a run is waiting on, and see the run through."""
    _answer(run, which, lambda _: {"approve": False, "text": why}, out, as_json)


@commands.command()
def answer(
    run: Run, text: str, which: Which = None, out: Out = Path(), as_json: AsJson = False
) -> None:
    """Answer a run's question, and see the run through."""
    _answer(run, which, lambda _: {"text": text}, out, as_json)


def _answer(
    run: str, which: str | None, answer_to: Callable[[Json], Json], out: Path, as_json: bool
) -> None:
    with replying(as_json, FIELDS | {"answer": None}) as reply, connected(reply) as client:
        if not (questions := client.get(f"/runs/{quote(run, safe='')}/questions")):
            raise DabhandError("That run is not waiting for anything.")
        if not (question := next((one for one in questions if which in (None, one["id"])), None)):
            raise DabhandError("That run is not waiting for that. See `dabhand runs waiting`.")
        reply.step("\n".join(in_lines(question)))
        client.answer(run, question["id"], answer_to(question))
        reply.fields["answer"] = finish(client, reply, run, out)["answer"]
