"""`dabhand runs`: past runs, and answering one that is waiting for a person."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any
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


@commands.command()
def waiting(as_json: AsJson = False) -> None:
    """List what runs are asking."""
    with replying(as_json, {"waiting": []}) as reply, connected(reply) as client:
        asked: list[dict[str, Any]] = [
            {"run": run["id"], **question}
            for run in client.get("/runs")
            for question in client.get(f"/runs/{run['id']}/questions")
        ]
        reply.fields["waiting"] = asked
        told = ("\n".join([*in_lines(one), how_to_answer(one["run"], one)]) for one in asked)
        reply.say("\n\n".join(told) or "No run is waiting.")


@commands.command()
def approve(
    run: Run,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Edit an argument. May be repeated."),
    ] = None,
    out: Out = Path(),
    as_json: AsJson = False,
) -> None:
    """Approve the step that a run is waiting on, and see the run through."""

    def approval(question: Json) -> Json:
        given = dict(pair(change, "--set") for change in changes or [])
        return {"approve": True, "arguments": edited(question, given) if given else None}

    _answer(run, approval, out, as_json)


@commands.command()
def reject(
    run: Run,
    why: Annotated[str, typer.Option(help="The agent is told this.")] = "",
    out: Out = Path(),
    as_json: AsJson = False,
) -> None:
    """Reject the step that a run is waiting on, and see the run through."""
    _answer(run, lambda _: {"approve": False, "text": why}, out, as_json)


@commands.command()
def answer(run: Run, text: str, out: Out = Path(), as_json: AsJson = False) -> None:
    """Answer a run's question, and see the run through."""
    _answer(run, lambda _: {"text": text}, out, as_json)


def _answer(run: str, answer_to: Callable[[Json], Json], out: Path, as_json: bool) -> None:
    with replying(as_json, FIELDS | {"answer": None}) as reply, connected(reply) as client:
        if not (questions := client.get(f"/runs/{quote(run, safe='')}/questions")):
            raise DabhandError("That run is not waiting for anything.")
        reply.step("\n".join(in_lines(questions[0])))
        client.answer(run, questions[0]["id"], answer_to(questions[0]))
        reply.fields["answer"] = finish(client, reply, run, out)["answer"]
