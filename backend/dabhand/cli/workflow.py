import json
from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, Reply, replying
from dabhand.text import decode, well_formed
from dabhand.wording import counted, shortened
from dabhand.workflows.language.limits import MOST_GRAPH_CHARACTERS

commands = typer.Typer(help="Check a workflow, without running it.", no_args_is_help=True)

_CHECKED: dict[str, Any] = {"errors": [], "warnings": [], "permissions": []}
FIELDS = {"check": _CHECKED, "graph": _CHECKED | {"graph": None}}

_File = Annotated[
    Path, typer.Argument(exists=True, help="A workflow, its JSON graph, or a skill's folder.")
]
_WIDEST_CHARACTER = 4
_LONGEST_QUOTED = 200


@commands.command()
def check(file: _File, as_json: AsJson = False) -> None:
    """Report every error in a workflow, and the permissions that it needs."""
    with replying(as_json, FIELDS["check"]) as reply:
        _check(reply, file)
        if not reply.status:
            reply.say(
                f"No errors. It needs: {', '.join(reply.fields['permissions']) or 'nothing'}."
            )


@commands.command()
def graph(file: _File, as_json: AsJson = False) -> None:
    """Print a workflow's graph as JSON, which `check` reads too."""
    with replying(as_json, FIELDS["graph"]) as reply:
        _check(reply, file)
        if not reply.status:
            reply.say(json.dumps(reply.fields["graph"], indent=2))


def _check(reply: Reply, file: Path) -> None:
    file = file / "workflow.skill" if file.is_dir() else file
    source, beside = _text_of(file), {}
    if file.name == "workflow.skill" and (instructions := file.with_name("SKILL.md")).is_file():
        folder = well_formed(file.resolve().parent.name)
        beside = {"skill": folder, "instructions": _text_of(instructions)}
    with connected(reply) as client:
        found = client.post("/workflows/check", source=source, **beside)
    reply.fields |= {key: found[key] for key in reply.fields}
    lines = source.split("\n")
    tell = reply.step if "graph" in reply.fields else reply.say  # A graph is printed alone.
    for kind in ("error", "warning"):
        for fault in found[f"{kind}s"]:
            tell(f"{file}:{fault['line']}:{fault['column']}: {kind}: {fault['message']}")
            tell(_pointed_at(lines[fault["line"] - 1], fault["column"]))
    if found["errors"]:
        reply.fail(f"{well_formed(file.name)} has {counted(len(found['errors']), 'error')}.")


def _text_of(file: Path) -> str:
    """Of a file that is too long, just enough to be refused."""
    with file.open("rb") as opened:
        content = opened.read(_WIDEST_CHARACTER * (MOST_GRAPH_CHARACTERS + 2))
    return decode(content)[: MOST_GRAPH_CHARACTERS + 1]


def _pointed_at(line: str, column: int) -> str:
    start = max(column - _LONGEST_QUOTED // 2, 0)
    quoted = shortened(line[start:].replace("\t", " "), _LONGEST_QUOTED)
    return f"    {quoted}\n    {' ' * (column - 1 - start)}^" if quoted.isprintable() else ""
