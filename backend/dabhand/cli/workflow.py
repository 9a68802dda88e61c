import json
from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, Reply, replying
from dabhand.text import decode, well_formed
from dabhand.wording import counted, shortened
from dabhand.workflows.language.faults import BadWorkflow
from dabhand.workflows.language.limits import MOST_CHARACTERS, MOST_GRAPH_CHARACTERS
from dabhand.workflows.language.size import is_graph, require_readable

commands = typer.Typer(help="Check a workflow, without running it.", no_args_is_help=True)

_CHECKED: dict[str, Any] = {"errors": [], "warnings": [], "permissions": []}
FIELDS = {"check": _CHECKED, "graph": _CHECKED | {"graph": None}}

_File = Annotated[
    Path, typer.Argument(exists=True, help="A workflow, its JSON graph, or a skill's folder.")
]
_START_BYTES = 1024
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
    try:
        source = _text_of(file)
    except BadWorkflow as error:
        source, found = "", {"errors": [fault.model_dump() for fault in error.faults]}
    else:
        with connected(reply) as client:
            found = client.post("/workflows/check", source=source, **_skill_of(file))
    reply.fields |= {key: found[key] for key in reply.fields.keys() & found.keys()}
    lines = source.split("\n")
    tell = reply.step if "graph" in reply.fields else reply.say  # A graph is printed alone.
    for kind in ("error", "warning"):
        for fault in reply.fields[f"{kind}s"]:
            where = f"{file}:{fault['line']}:{fault['column']}"
            quoted = _pointed_at(lines[fault["line"] - 1], fault["column"])
            tell(f"{where}: {kind}: {fault['message']}{quoted}")
    if found["errors"]:
        reply.fail(f"{well_formed(file.name)} has {counted(len(found['errors']), 'error')}.")


def _text_of(file: Path) -> str:
    """Raises `BadWorkflow`, having read no more than it takes to tell."""
    with file.open("rb") as opened:
        start = opened.read(_START_BYTES)
        most = MOST_GRAPH_CHARACTERS if is_graph(decode(start)) else MOST_CHARACTERS
        text = decode(start + opened.read(_WIDEST_CHARACTER * most))
    require_readable(text, most)
    return text


def _skill_of(file: Path) -> dict[str, str]:
    instructions = file.with_name("SKILL.md")
    if file.name != "workflow.skill" or not instructions.is_file():
        return {}
    folder = well_formed(file.resolve().parent.name)
    return {"skill": folder, "instructions": decode(instructions.read_bytes())}


def _pointed_at(line: str, column: int) -> str:
    start = max(column - _LONGEST_QUOTED // 2, 0)
    quoted = shortened(line[start:].replace("\t", " "), _LONGEST_QUOTED)
    is_legible = quoted.strip() and quoted.isprintable()
    return f"\n    {quoted}\n    {' ' * (column - 1 - start)}^" if is_legible else ""
