"""The command-line door. Each command parses, asks the home's server, and prints."""

import gc
import io
import logging
import sys

import typer

from dabhand.cli import (
    ask,
    chat,
    decisions,
    doctor,
    mcp,
    past_runs,
    review,
    run,
    runs,
    saving,
    schedules,
    secrets,
    serve,
    skills,
    tools,
    verify,
    workflow,
)
from dabhand.cli.reply import Reply

commands = typer.Typer(
    help="A chat agent that follows your team's procedures and writes reports you can check.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (serve.serve, chat.chat, ask.ask, run.run, review.review, run.demo, doctor.doctor):
    commands.command()(command)
commands.command()(verify.verify)
commands.command()(mcp.mcp)
commands.add_typer(workflow.commands, name="workflow")
commands.add_typer(runs.commands, name="runs")
commands.add_typer(schedules.commands, name="schedules")
commands.add_typer(decisions.commands, name="decisions")
commands.add_typer(skills.commands, name="skills")
commands.add_typer(tools.commands, name="tools")
commands.add_typer(secrets.commands, name="secrets")

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At the usual 700, a seventh of the time to start goes on looking for garbage among modules."""
_FIELDS = {
    "ask": ask.FIELDS,
    "chat": chat.FIELDS,
    "run": run.FIELDS,
    "runs": run.FIELDS,
    "runs save": saving.FIELDS,
    **{f"runs {name}": fields for name, fields in past_runs.FIELDS.items()},
    "demo": run.FIELDS,
    "review": review.FIELDS,
    "decisions": decisions.FIELDS,
    "verify": verify.FIELDS,
    "doctor": doctor.FIELDS,
    **{f"skills {name}": fields for name, fields in skills.FIELDS.items()},
    "skills": skills.FIELDS["approve"],
    "tools": tools.FIELDS,
    "secrets": secrets.FIELDS,
    **{f"workflow {name}": fields for name, fields in workflow.FIELDS.items()},
    **{f"schedules {name}": fields for name, fields in schedules.FIELDS.items()},
}


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may be ASCII only.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _show_progress()
    if "--json" not in sys.argv:
        commands()
    try:
        sys.exit(commands(standalone_mode=False))
    except typer.TyperException as error:
        fields = _FIELDS.get(" ".join(sys.argv[1:3])) or _FIELDS.get(sys.argv[1], {})
        reply = Reply(as_json=True, fields=dict(fields))
        reply.fail(error.format_message(), error.exit_code)
        sys.exit(reply.finish())


def _show_progress() -> None:
    """An image can take minutes to build, whichever command has started the server."""
    progress = logging.getLogger("dabhand.progress")
    progress.addHandler(logging.StreamHandler())
    progress.setLevel(logging.INFO)
    progress.propagate = False
