"""`dabhand runs list`, `log`, `replay` and `diff`."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import typer

from dabhand.cli import run
from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying
from dabhand.cli.run_lines import diff_lines, log_line, run_line
from dabhand.cli.watching import see_through

_CHANGES = ("figures", "inputs", "input_files", "skills", "outputs", "ending", "files")
FIELDS: dict[str, dict[str, Any]] = {
    "list": {"runs": []},
    "log": {"calls": []},
    "replay": run.FIELDS | {"same": None, "replay": None},
    "diff": {"same": None, "first_difference": None} | {name: [] for name in _CHANGES},
}

_HELP = "A run's id, as `dabhand runs list` shows it."
Run = Annotated[str, typer.Argument(help=_HELP)]
OneRun = Annotated[str, typer.Argument(help=_HELP, metavar="RUN")]


def list_runs(
    words: Annotated[str, typer.Argument(help="In the request, the answer or the skill.")] = "",
    limit: Annotated[int, typer.Option(min=1, max=1000)] = 20,
    as_json: AsJson = False,
) -> None:
    """List your runs, the latest first."""
    with replying(as_json, FIELDS["list"]) as reply, connected(reply) as client:
        query = urlencode({"q": words, "limit": limit}, errors="replace")
        reply.fields["runs"] = found = client.get(f"/history?{query}")
        reply.say("\n".join(map(run_line, found)) or "There are no such runs.")


def log(id: OneRun, as_json: AsJson = False) -> None:
    """Show a run's calls, and what each used. With --json, their arguments and results too."""
    with replying(as_json, FIELDS["log"]) as reply, connected(reply) as client:
        reply.fields["calls"] = calls = client.get(f"/runs/{_part(id)}/log?brief={not as_json}")
        reply.say("\n".join(map(log_line, calls)) or "That run called no tool.")


def replay(id: OneRun, out: run.Out = Path(), as_json: AsJson = False) -> None:
    """Run a run's sandboxed steps again on what it recorded, with no outside effect."""
    with replying(as_json, FIELDS["replay"]) as reply, connected(reply) as client:
        reply.fields["run"] = again = client.post(f"/runs/{_part(id)}/replay")["run"]
        ended = see_through(client, reply, again)
        outcome = client.get(f"/runs/{again}/replay")
        reply.fields |= {name: ended[name] for name in ("status", "outputs", "review")}
        reply.fields |= {"same": outcome["same"], "replay": outcome}
        run.conclude(client, reply, ended, out)
        reply.say(outcome["summary"])
        if not outcome["same"] and outcome["steps_run_again"] + outcome["steps_from_record"]:
            # Last, and to standard error, so that it is seen even if the rest goes to a file.
            how = f"dabhand runs diff {outcome['original']} {again}"
            reply.step(f"\n✗ This is NOT the same as the original run. To see how: {how}")


def diff(a: Run, b: Run, as_json: AsJson = False) -> None:
    """Show the first step in which two runs differ, and which figures changed."""
    with replying(as_json, FIELDS["diff"]) as reply, connected(reply) as client:
        reply.fields |= client.get(f"/runs/{_part(a)}/diff/{_part(b)}")
        reply.say("\n".join(diff_lines(reply.fields)))


def _part(id: str) -> str:
    """Of an address. Dots would lead elsewhere, and nothing at all to no route."""
    return quote(id.strip().replace("/", " "), safe="", errors="replace").strip(".") or "-"
