"""`dabhand skills`: the Library, from a terminal."""

from typing import Any

import typer

from dabhand.cli.skills import approving, checking, importing, keeping, showing, testing

FIELDS: dict[str, dict[str, Any]] = {
    "import": importing.FIELDS,
    "export": keeping.EXPORT_FIELDS,
    "list": showing.LIST_FIELDS,
    "show": showing.SHOW_FIELDS,
    "validate": checking.FIELDS,
    "scan": checking.SCAN_FIELDS,
    "test": testing.FIELDS,
    "approve": approving.FIELDS,
    "remove": keeping.REMOVE_FIELDS,
}

commands = typer.Typer(help="Import, check, approve and export skills.", no_args_is_help=True)
# A pasted `npx skills add` line brings options of its own.
commands.command("import", context_settings={"ignore_unknown_options": True})(importing.bring_in)
commands.command()(keeping.export)
commands.command()(testing.test)
commands.command("list")(showing.list_skills)
for command in (showing.show, checking.validate, checking.scan, approving.approve, keeping.remove):
    commands.command()(command)
