"""`dabhand mcp`: published skills, for other agents."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from dabhand.cli.reply import AsJson, replying
from dabhand.settings import load_settings
from dabhand.storage.home import Home


def mcp(
    folders: Annotated[
        list[Path] | None,
        typer.Option(
            "--files",
            exists=True,
            file_okay=False,
            help="A folder whose files the agent may attach by path. May be repeated.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(file_okay=False, help="Save the files that skills make here too.")
    ] = None,
    wait: Annotated[
        float, typer.Option(min=0, help="Seconds before a call answers that it is still running.")
    ] = 50,
    as_json: AsJson = False,
) -> None:
    """Serve published skills and workflows to an MCP client, on standard input and output."""
    # Late, so that other commands do not wait for the MCP library.
    from dabhand.cli.mcp.attachments import Attachments
    from dabhand.cli.mcp.bridge import Bridge
    from dabhand.cli.mcp.line import Line
    from dabhand.cli.mcp.protocol import serve

    with replying(as_json, {}), Line(Home(load_settings().home)) as line:
        asyncio.run(serve(Bridge(line, Attachments(folders or []), out), wait))
