"""`dabhand review`: settling what a run sent to review, and seeing the work through."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli import run as running
from dabhand.cli.cases import OpenReview, in_lines
from dabhand.cli.client import Client, connected
from dabhand.cli.deciding import ask_about
from dabhand.cli.reply import NEEDS_REVIEW, AsJson, Reply, replying
from dabhand.cli.rulings import Rulings
from dabhand.errors import DabhandError

FIELDS: dict[str, Any] = running.FIELDS | {"answer": None, "cases": []}


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


Many = list[str] | None


def review(
    run: Annotated[str | None, typer.Argument(help="The latest to need review, if none.")] = None,
    correct: Annotated[Many, _option("FILE:FIELD=VALUE", "Give the right value.")] = None,
    point: Annotated[
        Many, _option("FILE:FIELD=PLACE[=VALUE]", "Name the value's label or place.")
    ] = None,
    accept: Annotated[
        Many, _option("NAME[:FIELD=VALUE]", "Accept a check, a gap, or a value on offer.")
    ] = None,
    leave_out: Annotated[Many, _option("FILE", "Do without it.")] = None,
    use: Annotated[Many, _option("FILE", "Of files that disagree, use this one.")] = None,
    add_together: Annotated[
        Many, _option("FILE", "Add it to the files that it disagrees with.")
    ] = None,
    supply: Annotated[Many, _option("NAME=PATH", "Replace a file, or fill a gap.")] = None,
    out: running.Out = Path(),
    as_json: AsJson = False,
) -> None:
    """Settle what a run sent to review. Once all is settled, the work goes on."""
    rulings = Rulings(
        {
            "correct": correct,
            "point": point,
            "accept": accept,
            "leave_out": leave_out,
            "use": use,
            "add_together": add_together,
            "supply": supply,
        }
    )
    can_prompt = sys.stdin is not None and sys.stdin.isatty() and not (as_json or rulings)
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        open_review = OpenReview(client, run or _latest(client))
        _describe(reply, client, open_review)
        try:
            rulings.apply(open_review, reply)
        finally:
            reply.fields["cases"] = open_review.cases
        while not open_review.unsettled or (can_prompt and ask_about(open_review, reply)):
            reply.status, reply.fields["cases"] = 0, []
            ended = running.finish(client, reply, open_review.go_on(), out)
            reply.fields["answer"] = ended["answer"]
            if not ended["review"] or ended["status"] == "waiting":
                return
            open_review = OpenReview(client, ended["id"])
            reply.fields["cases"] = open_review.cases
            if not can_prompt:
                return
        reply.status, reply.fields["cases"] = NEEDS_REVIEW, open_review.cases
        for case in () if can_prompt else open_review.unsettled:
            reply.say("\n".join([*in_lines(case), ""]))
        reply.step(f"To go on: dabhand review {open_review.run} (--help lists the choices)")


def _latest(client: Client) -> str:
    if not (runs := client.get("/reviews")):
        raise DabhandError("No run needs review.")
    return str(runs[0]["id"])


def _describe(reply: Reply, client: Client, open_review: OpenReview) -> None:
    run = client.get(f"/runs/{open_review.run}")
    reply.fields |= {"run": run["id"], **{k: run[k] for k in ("status", "outputs", "review")}}
