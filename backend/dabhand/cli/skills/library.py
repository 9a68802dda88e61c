"""What the commands that take a skill's name have alike."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from urllib.parse import quote

import typer

from dabhand.cli.questions import typed_line
from dabhand.cli.reply import Reply, WrongUsage
from dabhand.errors import DabhandError
from dabhand.text import well_formed

Json = dict[str, Any]
Name = Annotated[str, typer.Argument(help="The skill's name.")]


def route_of(name: str) -> str:
    if "/" in name or not name.strip(". "):
        raise WrongUsage(f"'{name}' is not a skill's name. `dabhand skills list` shows the names.")
    return f"/library/skills/{quote(well_formed(name), safe='')}"


def can_ask(reply: Reply) -> bool:
    return sys.stdin.isatty() and not reply.as_json


def agrees(reply: Reply, question: str) -> bool:
    """Where there is nobody to ask, the command itself is the answer."""
    return not can_ask(reply) or answer_to(f"{question} [y/N]: ").lower() in ("y", "yes")


def answer_to(question: str) -> str:
    try:
        return typed_line(question)
    except EOFError:
        raise DabhandError("Stopped.") from None


@contextmanager
def no_fault_of_usage() -> Iterator[None]:
    """What the server refuses here is the skill, and not the way that the command was written."""
    try:
        yield
    except WrongUsage as error:
        raise DabhandError(str(error)) from None
